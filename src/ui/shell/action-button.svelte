<script lang="ts">
  import type { Action } from '../kit/action';
  import { shortcutLabel } from '../kit/keys';
  import { attempt } from '../kit/toasts.svelte';

  const { action, detail, expanded }: { action: Action; detail?: string; expanded?: boolean } = $props();
  const keys = $derived(action.shortcut ? ` (${shortcutLabel(action.shortcut)})` : '');
</script>

<button
  class="ghost icon"
  aria-label={action.label}
  aria-expanded={expanded}
  title="{action.label}{detail ? `: ${detail}` : ''}{keys}"
  disabled={action.when?.() === false}
  onclick={() => attempt(action.run)}
>
  <action.icon />
</button>
