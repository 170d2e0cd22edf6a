// Says so at once if this browser cannot run the board. Any browser must be able to run this.
{
  const able = "findLast" in Array.prototype && "HTMLDialogElement" in window;
  const message = document.getElementById(able ? "loading" : "too-old");
  if (message) message.hidden = false;
}
