<!-- @component A card with a track's lessons. -->
<script lang="ts">
  import Open from '@lucide/svelte/icons/circle';
  import Met from '@lucide/svelte/icons/circle-check';
  import { KINDS } from '../../lessons/lesson';
  import type { Listed } from '../../worker/features/lessons';
  import { attempt } from '../kit/toasts.svelte';
  import { startLesson } from './open-lesson';
  import { progress } from './progress.svelte';

  const { title, lessons }: { title: string; lessons: readonly Listed[] } = $props();
  const finished = $derived(lessons.filter(({ slot }) => progress.of(slot).done).length);
</script>

<section class="card" aria-label={title}>
  <header>
    <h2 class="grow">{title}</h2>
    <span class={['tag', { allow: finished === lessons.length }]}>{finished} of {lessons.length}</span>
  </header>
  <ol class="plain-list">
    {#each lessons as { slot, title, kind } (slot)}
      <li>
        <button class="ghost" onclick={() => attempt(() => startLesson(slot))}>
          {#if progress.of(slot).done}<Met color="var(--allow)" /><span class="sr-only">Solved:</span>
          {:else}<Open color="var(--border-strong)" />{/if}
          <span class="grow">{title}</span>
          <small class="muted">{KINDS[kind].label}</small>
        </button>
      </li>
    {/each}
  </ol>
</section>

<style>
  header {
    display: flex;
    align-items: start;
    gap: var(--space-2);
    margin-bottom: var(--space-2);
  }
  ol {
    margin-inline: -10px;
  }
  button {
    width: 100%;
    gap: var(--space-2);
    text-align: start;
  }
  small {
    font-weight: 400;
  }
</style>
