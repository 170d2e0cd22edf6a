import { BrowserPhone } from "./browser.js";
import { GroupChat, PrivateChat } from "./chats.js";
import { WORDS } from "./words.js";

const phones = [new PrivateChat("first", 0), new PrivateChat("second", 1), new GroupChat("group")];
const notice = document.querySelector("#notice");

function announce(word) {
  notice.hidden = !word;
  notice.textContent = word ? `${WORDS.ru[word]} ${WORDS.en[word]}` : "";
}

let since = "";
for (;;) {
  let state;
  try {
    state = await (await fetch(`/page/state?since=${since}`)).json();
  } catch {
    announce("offline");
    since = "";
    await new Promise((done) => setTimeout(done, 1000));
    continue;
  }
  if (state.site && !phones.some((phone) => phone instanceof BrowserPhone)) {
    // Under another host's name the site would be a third party, and get no cookies.
    if (location.hostname === "localhost") location.hostname = new URL(state.site).hostname;
    phones.splice(1, 0, new BrowserPhone(state.site));
  }
  since = state.version;
  announce(state.kept ? "" : "notKept");
  for (const phone of phones) {
    phone.update(state);
    if (!phone.root.isConnected) document.querySelector("main").append(phone.root);
  }
}
