import { mount } from 'svelte';
import App from './ui/shell/app.svelte';

mount(App, { target: document.getElementById('app')! });
