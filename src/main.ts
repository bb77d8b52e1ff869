import { mount } from 'svelte';
import { scenarios } from './ui/client';
import { connect } from './ui/client/connection';
import { watchSession } from './ui/client/watch.svelte';
import { loadPickerList } from './ui/kit/picker.svelte';
import { attempt } from './ui/kit/toasts.svelte';
import { offline } from './ui/notices/offline.svelte';
import App from './ui/shell/app.svelte';

connect();
mount(App, { target: document.getElementById('app')! });
watchSession(() => {
  // Stores the example of a first visit.
  void attempt(scenarios.flush);
  // A failure is reported when a field needs it.
  loadPickerList().catch(() => {});
  import('./ui/kit/focus').catch(() => {});
  // Only the built site has a service worker.
  if (import.meta.env.MODE === 'production') void offline.start();
});
