import { mount } from 'svelte';
import { connect } from './ui/client/connection';
import { watchSession } from './ui/client/watch.svelte';
import { offline } from './ui/notices/offline.svelte';
import App from './ui/shell/app.svelte';

connect();
mount(App, { target: document.getElementById('app')! });
watchSession(() => {
  // Only the built site has a service worker. It downloads the whole app, so it lets the first answer go ahead.
  if (import.meta.env.MODE === 'production') setTimeout(() => void offline.start(), 500);
});
