// Sends a file as soon as it is picked, or dropped anywhere on a page that asks for one.

function field() {
  return /** @type {HTMLInputElement | null} */ (document.querySelector(".drop input"));
}

/** @param {HTMLInputElement} input */
function send(input) {
  const [file] = input.files || [];
  if (!file || !input.form) return;
  const { largest, tooLarge } = input.dataset;
  input.setCustomValidity(file.size > Number(largest) ? tooLarge || "" : "");
  if (input.form.reportValidity()) input.form.requestSubmit();
}

export function takeFiles() {
  addEventListener("change", (event) => {
    const input = field();
    if (input && event.target === input) send(input);
  });
  addEventListener("dragover", (event) => {
    if (field()) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const [input, [file]] = [field(), event.dataTransfer ? event.dataTransfer.files : []];
    if (!input || !file) return;
    event.preventDefault();
    const first = new DataTransfer();
    first.items.add(file);
    input.files = first.files;
    send(input);
  });
}
