import { configure } from '@testing-library/svelte';

// A feature of the worker is compiled on first use.
configure({ asyncUtilTimeout: 20_000 });

// What jsdom lacks of dialogs, popovers and layout. The browser tests cover the real ones.
HTMLDialogElement.prototype.showModal = function () {
  this.open = true;
};
HTMLDialogElement.prototype.close = function () {
  this.open = false;
};
HTMLElement.prototype.showPopover = function () {
  this.removeAttribute('popover');
};
// A popup whose anchor has no box is hidden.
Element.prototype.getClientRects = () => [new DOMRect()] as unknown as DOMRectList;
Element.prototype.scrollIntoView = () => {};
globalThis.ResizeObserver = class {
  observe() {}
  unobserve() {}
  disconnect() {}
};
window.matchMedia = () => Object.assign(new EventTarget(), { matches: false }) as MediaQueryList;
