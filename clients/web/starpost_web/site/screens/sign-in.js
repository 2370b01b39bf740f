// Signing up and signing in.

import { fields } from "../forms/fields.js";
import { call, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { account, setAccount } from "../lib/session.js";
import { action, dialog, form } from "../lib/widgets.js";
import { recoverPassword } from "./mail.js";

/** @param {boolean} isNew */
function credentialFields(isNew) {
  const name = { type: "string", maxLength: 40, "x-autocomplete": "username" };
  const password = isNew
    ? { minLength: 8, description: "At least 8 characters.", "x-autocomplete": "new-password" }
    : { "x-autocomplete": "current-password" };
  const properties = { name, password: { type: "string", format: "password", ...password } };
  return fields({ properties, required: ["name", "password"] });
}

/** @param {{ name: string, password: string }} credentials */
async function signIn(credentials) {
  /** @type {Api["IssuedToken"]} */
  const { token, id: tokenId } = await post("/tokens", { ...credentials, label: "Web client" });
  /** @type {Api["Me"]} */
  const { id, name } = await call("GET", "/me", undefined, { Authorization: `Bearer ${token}` });
  setAccount({ id, name, token, tokenId });
}

/** @param {"up" | "in"} first @returns {Promise<boolean>} Whether somebody is then signed in. */
export function askToSignIn(first) {
  const content = h("div");
  const box = dialog("", content);

  function recover() {
    box.close();
    recoverPassword();
  }

  /** @param {boolean} isNew */
  function draw(isNew) {
    const { node, read } = credentialFields(isNew);
    const submit = async () => {
      if (isNew) await post("/accounts", read());
      await signIn(read());
      box.close();
    };
    const other = h(
      "button",
      { type: "button", class: "link", onclick: () => draw(!isNew) },
      isNew ? "I have an account" : "I am new here",
    );
    box.querySelector("h2")?.replaceChildren(isNew ? "Choose a name" : "Welcome back");
    fill(
      content,
      form(
        [
          isNew && h("p", "quiet", "A name and a password are all it takes."),
          node,
          !isNew && h("div", {}, action("I forgot my password", recover, "link")),
        ],
        isNew ? "Create account" : "Sign in",
        submit,
        other,
      ),
    );
    content.querySelector("input")?.focus();
  }

  draw(first === "up");
  return new Promise((resolve) => box.addEventListener("close", () => resolve(Boolean(account()))));
}

export async function requireAccount() {
  return Boolean(account()) || askToSignIn("up");
}
