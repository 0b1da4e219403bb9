// Streamlit keeps the address when the link of the current page is chosen, so nothing would happen
// inside an assessment or a report. Such a link leads back to the page's start.
if (!window.secondreadTopBar) {
  window.secondreadTopBar = true;
  document.addEventListener(
    "click",
    (event) => {
      const link = event.target.closest?.('a[data-testid*="Nav"][aria-current="page"]');
      if (!link || !location.search || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      event.stopPropagation();
      location.assign(location.pathname);
    },
    true,
  );
}
