// Streamlit calls this on every rerun. The desk is made once, and keeps its own state from then on.
const desks = new WeakMap();

export default function mount({ parentElement, data }) {
  if (!desks.has(parentElement)) {
    const loading = import(`${location.origin}/api/static/desk.js`);
    desks.set(parentElement, loading.then(({ Desk }) => new Desk(parentElement, data)));
  }
  desks.get(parentElement).then((desk) => desk.queue.become(data.person));
  return () => {
    desks.get(parentElement)?.then((desk) => desk.close());
    desks.delete(parentElement);
  };
}
