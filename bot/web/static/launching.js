// Inside Telegram, hides a document until site.js takes over. A link that was followed sooner would
// lose the launch data, and with it who is asking. It is no module, so that it runs before all else.

if (location.hash.includes("tgWebAppData=")) document.documentElement.classList.add("launching");
