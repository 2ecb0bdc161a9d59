// What the oldest browsers that the page supports do not have built in.
export const has = (object, name) => Object.prototype.hasOwnProperty.call(object, name);

export const lastOf = (list) => list?.[list.length - 1];
