<!-- @component Lays type-ahead fields out as one sentence. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { children }: { children: Snippet } = $props();
</script>

<div class="row" role="group" aria-label="Question">{@render children()}</div>

<style>
  div {
    --control: 34px;
    font-size: var(--text-lg);
  }
</style>
