// Brings the page to life.

/* global drawChart, drawMaps, Viewer */

/** Draws what can be seen. A chart in a closed fold has no size yet. */
function drawOpenParts() {
  for (const element of document.querySelectorAll(":is(.chart, .maps):not(.drawn)")) {
    if (!element.closest("details:not([open])")) {
      element.classList.add("drawn");
      (element.matches(".chart") ? drawChart : drawMaps)(element);
    }
  }
}

/** Paper has no folds. */
function unfoldForPrinting() {
  const closed = [...document.querySelectorAll(".fold:not([open])")];
  closed.forEach((fold) => fold.setAttribute("open", ""));
  drawOpenParts();
  const foldAgain = () => closed.forEach((fold) => fold.removeAttribute("open"));
  window.addEventListener("afterprint", foldAgain, { once: true });
}

drawOpenParts();
document.addEventListener("toggle", drawOpenParts, true);
window.addEventListener("beforeprint", unfoldForPrinting);
for (const element of document.querySelectorAll("div.viewer")) {
  new Viewer(/** @type {HTMLElement} */ (element));
}
