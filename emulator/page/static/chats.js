// The two kinds of pane.
import { button, element } from "./dom.js";
import { showMessages } from "./messages.js";
import { Phone } from "./phone.js";

export class PrivateChat extends Phone {
  constructor(id, seat) {
    super(id, "private", seat);
    this.part(".start").onclick = () => this.command("/start");
    this.friendFeed = element("div");
    const dismiss = button("", () => this.dismissIncoming(), "✕");
    this.part(".incoming").append(this.friendFeed, dismiss);
    this.friendFeed.onclick = (event) => event.target.closest("a, .key") && this.dismissIncoming();
  }

  draw() {
    const { person, words } = this;
    this.show(person.name, `@${this.state.bot}`, person.messages);
    this.part(".feed").dataset.empty = person.description;
    Object.assign(this.part(".start"), {
      hidden: person.messages.length > 0 && !person.blocked,
      textContent: person.blocked ? words.unblock : words.start,
    });
    const languages = [
      ["ru", "RU"],
      ["en", "EN"],
    ];
    this.showSwitch("header .switch", languages, person.language, (text) =>
      this.act("language", { text }),
    );
    this.showIncoming();
  }

  // What the other player has shared drops in from the top, as a notification does.
  showIncoming() {
    const latest = this.state.direct.findLast((message) => message.sender !== this.person.id);
    this.incoming = latest && `${latest.id}:${latest.date}`;
    this.part(".incoming").hidden =
      !latest || this.incoming === sessionStorage.getItem(this.root.id);
    showMessages(this.friendFeed, latest ? [latest] : [], this, "direct");
  }

  dismissIncoming() {
    sessionStorage.setItem(this.root.id, this.incoming);
    this.showIncoming();
  }

  extras() {
    return [
      {
        label: this.words[this.person.blocked ? "unblock" : "block"],
        action: () => this.act("block"),
      },
    ];
  }
}

export class GroupChat extends Phone {
  constructor(id) {
    super(id, "group", 0);
  }

  draw() {
    const { group, people } = this.state;
    if (!group.topics.some(({ id }) => id === this.topic)) this.topic = null;
    const messages = group.messages.filter((message) => (message.topic ?? null) === this.topic);
    this.show(this.words.group, this.words.actingAs, messages);
    this.part(".feed").dataset.empty = "";
    const names = people.map(({ name }, seat) => [seat, name]);
    this.showSwitch("header .switch", names, this.seat, (seat) =>
      this.change({ seat, anonymous: false }),
    );
    const topics = group.topics.map(({ id, name, closed }) => [id, closed ? `${name} 🔒` : name]);
    this.showSwitch(".topics", [[null, this.words.general], ...topics], this.topic, (topic) =>
      this.change({ topic }),
    );
    this.part(".topics").hidden = !topics.length;
  }

  change(settings) {
    Object.assign(this, settings);
    this.update(this.state);
  }

  extras() {
    const { group } = this.state;
    const topic = group.topics.find(({ id }) => id === this.topic);
    const choice = (word, name) => ({ label: this.words[word], action: () => this.act(name) });
    return [
      this.person.admin && {
        label: this.words[this.anonymous ? "showName" : "hideName"],
        action: () => this.change({ anonymous: !this.anonymous }),
      },
      choice(group.has_bot ? "removeBot" : "addBot", "membership"),
      choice(group.photos ? "forbidPhotos" : "allowPhotos", "photos"),
      group.basic && choice("upgrade", "upgrade"),
      choice("addTopic", "add-topic"),
      topic && choice(topic.closed ? "reopenTopic" : "closeTopic", "close-topic"),
    ];
  }
}
