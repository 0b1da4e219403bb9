// Clears a tab whose person has signed out elsewhere. The server already refuses whatever the tab asks.
if (!window.secondreadSession) {
  window.secondreadSession = true;
  const check = async () => {
    const shown = document.querySelector("[data-signed-in]")?.dataset.signedIn;
    if (document.hidden || !shown) return;
    const now = await fetch("/auth/who").then((response) => response.json()).catch(() => ({}));
    if ("name" in now && now.name !== shown) location.reload();
  };
  setInterval(check, 3000);
  document.addEventListener("visibilitychange", check);
}
