// Written for any browser: one that is too old for the rest of the page says what it needs.
(function () {
  // The last to arrive of all that the page uses, in Safari and in Chrome.
  function spacesFlexItems() {
    var box = document.body.appendChild(document.createElement("div"));
    box.style.cssText = "display: flex; flex-direction: column; row-gap: 9px; position: absolute";
    box.appendChild(document.createElement("div"));
    box.appendChild(document.createElement("div"));
    var spaced = box.scrollHeight > 0;
    document.body.removeChild(box);
    return spaced;
  }

  if (!(window.Intl && "Locale" in Intl && spacesFlexItems())) document.documentElement.className = "too-old";
})();
