<!-- @component One decision with only what it rests on, shown in full before it is sent. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { QuestionText } from '../../model/question';
  import { formatCount } from '../../model/wording';
  import { questionParams } from '../ask/question-address';
  import { Query } from '../client';
  import CodeBlock from '../kit/code-block.svelte';
  import Dialog from '../kit/dialog.svelte';
  import Progress from '../kit/progress.svelte';
  import { address } from '../shell/address.svelte';
  import { hrefOf } from '../shell/fragment';
  import DraftIncluded from '../what-if/draft-included.svelte';
  import { sharing } from './api';
  import LinkField from './link-field.svelte';
  import { downloadScenario } from './save';

  let {
    question,
    neutral = false,
    onclose,
  }: { question: QuestionText; neutral?: boolean; onclose: () => void } = $props();
  const cut = new Query(() => sharing.decisionOnly(question, neutral));
  // The version with real names must not linger while the neutral one is being made.
  const shared = $derived(cut.value?.neutral === neutral && !cut.error ? cut.value : undefined);
  const link = new Query(
    () =>
      shared &&
      sharing.link(
        hrefOf('ask', { ...questionParams(shared.question), step: address.params.step }),
        shared.file,
      ),
  );
</script>

<Dialog title="Share this decision" size="large" {onclose}>
  <DraftIncluded />
  <label class="row">
    <input type="checkbox" bind:checked={neutral} />
    Use neutral names
    <span class="muted">Replaces every name, path, tag and id, and drops comments.</span>
  </label>
  {#if cut.error}
    <p class="notice deny" role="alert">{cut.error}</p>
  {:else if shared}
    <p class="notice" role="status">
      This keeps {shared.kept} of {formatCount(shared.total)} principals and objects. Evaluated again, it gives
      the same verdict for the same reasons: <strong>{shared.decision.summary}</strong>
    </p>
    {#if link.value && link.value.file === shared.file}<LinkField packed={link.value.packed} {neutral} />{/if}
    <h3>All that is shared</h3>
    <CodeBlock code={shared.file} label="the scenario to share" />
  {:else}
    <Progress label="Finding what the decision rests on…" />
  {/if}
  {#snippet footer()}
    <button
      type="button"
      disabled={!shared}
      onclick={() => shared && downloadScenario(shared.name, 'yaml', shared.file)}
    >
      <Download />Save as YAML
    </button>
    <button type="button" onclick={onclose}>Done</button>
  {/snippet}
</Dialog>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
