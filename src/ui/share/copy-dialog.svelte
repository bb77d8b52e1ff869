<!-- @component A teammate's copy of a scenario that is here: what it would change, and what to do with it. -->
<script lang="ts">
  import type { Copy } from '../../worker/features/files';
  import { history, Task } from '../client';
  import Dialog from '../kit/dialog.svelte';
  import { toast } from '../kit/toasts.svelte';
  import Difference from '../what-if/difference.svelte';
  import { files } from './api';

  const { copy, onchosen, onclose }: { copy: Copy; onchosen: () => void; onclose: () => void } = $props();
  const task = new Task();

  async function choose(call: Promise<void>, done: Parameters<typeof toast>): Promise<void> {
    await task.run(call);
    if (task.error) return;
    onchosen();
    toast(...done);
    onclose();
  }

  const replace = (): Promise<void> =>
    choose(files.replaceWith(copy.arrival), [
      `Replaced “${copy.ours.name}”`,
      { action: { label: 'Undo', run: () => history.undo() } },
    ]);
  const keepBoth = (): Promise<void> =>
    choose(files.keepBoth(copy.arrival), ['Opened their copy. Yours is unchanged.']);
</script>

<Dialog title="You already have this scenario" size="large" {onclose}>
  <p>
    This is another copy of <strong><bdi>{copy.ours.name}</bdi></strong>, which you last changed on
    {new Date(copy.ours.updatedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}.
    {#if copy.name !== copy.ours.name}It is named <strong><bdi>{copy.name}</bdi></strong>.{/if}
    Replacing yours can be undone.
  </p>
  <h3>What would change with their copy</h3>
  <Difference pair={{ arrival: copy.arrival }} />
  {#if task.error}<p class="notice deny" role="alert">{task.error}</p>{/if}
  {#snippet footer()}
    <button type="button" class="ghost" onclick={onclose}>Cancel</button>
    <button type="button" disabled={task.running} onclick={replace}>Replace mine</button>
    <button type="button" class="primary" disabled={task.running} onclick={keepBoth}>Keep both</button>
  {/snippet}
</Dialog>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
