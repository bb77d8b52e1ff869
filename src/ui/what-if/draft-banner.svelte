<script lang="ts">
  import { app } from '../client';
  import Lazy from '../shell/lazy.svelte';
</script>

{#if app.draft}<Lazy load={() => import('./draft-strip.svelte')} />{/if}
