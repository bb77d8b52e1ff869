<!-- @component The state of long work that keeps an answer current: under way, stopped or failed. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Query } from '../client';
  import Progress from '../kit/progress.svelte';

  /** The last answer is `children`, or without them all that follows. */
  const { query, label, children }: { query: Query<unknown>; label: string; children?: Snippet } = $props();
  let stopped = $state(false);

  $effect(() => {
    if (query.loading) stopped = false;
  });

  function stop(): void {
    query.cancel();
    stopped = true;
  }
</script>

{#snippet standing()}
  {#if query.isSlow}
    <div class={['waiting', { dims: query.value !== undefined }]}>
      <Progress {label} done={query.progress?.done} total={query.progress?.total} oncancel={stop} />
    </div>
  {:else if query.error}
    <p class="notice deny" role="alert">{query.error}</p>
  {:else if stopped}
    <p class="notice">
      Stopped before it finished. <button class="link" onclick={query.refresh}>Run it again</button>
    </p>
  {/if}
{/snippet}

{#if children}<div class="answer">
    {@render standing()}{@render children()}
  </div>{:else}{@render standing()}{/if}

<style>
  .answer {
    display: contents;
  }
  /* What follows still shows the last answer, unless it has work of its own. */
  .dims ~ :global(:not(.waiting, :has(.waiting))) {
    opacity: 0.4;
  }
</style>
