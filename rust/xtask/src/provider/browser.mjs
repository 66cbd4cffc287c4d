// Does what a player does in a browser: opens a URL, and fills in and sends each form, until a
// page has none or tells of an error. It prints the text of that page.
const [start, code, login] = process.argv.slice(1);
const typed = { code, login, password: "any" };
/** @type {Map<string, string>} */
const cookies = new Map();

/** @type {(url: URL, form?: URLSearchParams) => Promise<Response>} */
async function open(url, form) {
  const response = await fetch(url, {
    method: form ? "POST" : "GET",
    body: form,
    headers: { cookie: [...cookies.values()].join("; ") },
    redirect: "manual",
  });
  for (const line of response.headers.getSetCookie()) {
    cookies.set(line.split("=")[0], line.split(";")[0]);
  }
  const next = response.headers.get("location");
  return next ? open(new URL(next, url)) : response;
}

/** @type {(tag: string, name: string) => string | undefined} */
const attribute = (tag, name) => tag.match(new RegExp(` ${name}="([^"]*)"`))?.[1];

let response = await open(new URL(start));
let page = await response.text();
while (response.ok && page.includes("<form")) {
  const form = new URLSearchParams();
  for (const [input] of page.matchAll(/<input[^>]*>/g)) {
    const name = attribute(input, "name");
    form.set(name, typed[name] ?? attribute(input, "value"));
  }
  response = await open(new URL(attribute(page.match(/<form[^>]*>/)[0], "action")), form);
  page = await response.text();
}
console.log(page.replace(/<style>[^]*<\/style>|<[^>]*>/g, " ").replace(/\s+/g, " "));
