import { mount } from 'svelte';
import { scenarios } from './ui/client';
import { connect } from './ui/client/connection';
import { watchSession } from './ui/client/watch.svelte';
import { attempt } from './ui/kit/toasts.svelte';
import { offline } from './ui/notices/offline.svelte';
import App from './ui/shell/app.svelte';

connect();
mount(App, { target: document.getElementById('app')! });
watchSession(() => {
  // Stores the example of a first visit.
  void attempt(scenarios.flush);
  // Only the built site has a service worker.
  if (import.meta.env.MODE === 'production') void offline.start();
});
