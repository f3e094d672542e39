/** Add css/NAME.css to the page, and wait until it applies. @param {string} name */
export function loadStyles(name) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/static/css/${name}.css` });
  document.head.append(link);
  return new Promise((done) => (link.onload = link.onerror = done));
}
