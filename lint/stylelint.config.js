// Each of these is only a nicety: a browser that skips it shows a page that works.
const NICETIES = ["selectors.focus-visible", "properties.accent-color", "selectors.backdrop", "selectors.backdrop.dialog"];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { browserslist: ["ios_saf 14.5", "chrome 84"], allow: { features: NICETIES, partialImplementation: true } }],
  },
};
