// What an audit needs to know of a page that it has never seen.

/** The links that a person could follow, without those that download or that send more than a GET. */
function followableLinks() {
  return queryDeep("a[href]:not([download],[data-method],[data-turbo-method],[data-confirm],[data-turbo-confirm],[hx-post],[hx-delete])").filter(
    (link) => link instanceof HTMLAnchorElement && /^https?:$/.test(link.protocol),
  );
}

function listLinks() {
  return followableLinks().map((link) => ({ url: /** @type {HTMLAnchorElement} */ (link).href, text: namesOf(link).join(" "), visible: clickableParts(link).length > 0 }));
}

/**
 * Aims at a visible link to an address that opens in this tab.
 * @param {string} address
 * @returns {Aim | Promise<Aim>}
 */
function aimLink(address) {
  const link = followableLinks().find(
    (each) => /** @type {HTMLAnchorElement} */ (each).href === address && !each.matches("[target]:not([target=_self])") && clickableParts(each).length > 0,
  );
  return link ? pointOn(link) : { problem: "is not visible" };
}

/** A target for the first text field that has one of its own. */
function firstTextField() {
  for (const field of queryDeep("textarea,input:not([type]),input[type=text],input[type=search]")) {
    const target = namesOf(field)[0] ?? (field.id ? `css=#${CSS.escape(field.id)}` : "css=textarea,input");
    const { found } = findTarget(target, fieldSelector, isRendered);
    if (field.matches(":read-write") && found.length === 1 && found[0] === field) return target;
  }
  return "";
}
