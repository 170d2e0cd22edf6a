// The socket to the bot. It comes back by itself, and notices when it has died in silence.
// The documents use it too, so it runs on Chromium 76, which has no private methods.
import { launchData, renewLaunch } from "./telegram.js";

const PING_MILLISECONDS = 4000;
const LONGEST_WAIT_MILLISECONDS = 3000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #unanswered = 0;
  #retry = 0;

  /**
   * @param {string} path
   * @param {(message: import("./types").Message) => void} receive
   * @param {() => void} lost
   */
  constructor(path, receive, lost) {
    this.path = path;
    this.receive = receive;
    this.lost = lost;
    this.pinging = setInterval(() => this._ping(), PING_MILLISECONDS);
    this._open();
  }

  /** Returns false if there is no connection just now. @param {object} action */
  send(action) {
    if (!this.#socket || this.#socket.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(action));
    return true;
  }

  close() {
    clearInterval(this.pinging);
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#socket = null;
  }

  _open() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/app/socket`);
    this.#socket = socket;
    this.#unanswered = 0;
    socket.onopen = () =>
      this.send({ path: this.path, launch: launchData, language: navigator.language });
    socket.onclose = () => this._reopen();
    socket.onmessage = (event) => {
      this.#failures = this.#unanswered = 0;
      const message = JSON.parse(event.data);
      if (message.type === "launch") renewLaunch(message.token);
      else this.receive(message);
    };
  }

  _reopen() {
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#socket = null;
    this.lost();
    const wait = Math.min(200 * 2 ** this.#failures++, LONGEST_WAIT_MILLISECONDS);
    this.#retry = setTimeout(() => this._open(), wait * (0.5 + Math.random() / 2));
  }

  _ping() {
    if (!this.#socket) return;
    if (this.#unanswered++ > 1) this._reopen();
    else this.send({ action: "ping" });
  }
}
