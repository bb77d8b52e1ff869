<script lang="ts">
  import type { Id } from '../../model/entity';
  import { ACCOUNT_PRINCIPALS, IDENTITIES } from '../../model/fields';
  import { app, feature, Query } from '../client';
  import { unknowns } from '../import/api';
  import Dialog from '../kit/dialog.svelte';
  import EntityPicker from '../kit/entity-picker.svelte';
  import Waiting from '../what-if/waiting.svelte';
  import { accept } from './api';
  import OffboardingPlan from './offboarding-plan.svelte';

  interface Choice {
    id: Id;
    type: string;
    name: string;
  }

  const { subject, onclose }: { subject?: Choice; onclose: () => void } = $props();
  const offboarding = feature<typeof import('../../worker/features/offboarding')>('offboarding');
  let leaver = $derived(subject);
  let successor = $state.raw<Choice>();
  const plan = new Query(() => leaver && offboarding.plan(leaver.id, successor?.id));
  const extent = new Query(() => unknowns.extent());
  const proposal = $derived(
    plan.loading || !plan.value?.proposal.edits.length ? undefined : plan.value.proposal,
  );

  async function finish(inDraft: boolean): Promise<void> {
    const accepted = proposal && accept(proposal, inDraft);
    onclose();
    await accepted;
  }
</script>

<Dialog title={leaver ? `Offboard ${leaver.name}` : 'Offboard someone'} size="large" {onclose}>
  <div class="row">
    <div class="field grow">
      <span>Who leaves</span>
      <EntityPicker
        label="Who leaves"
        types={IDENTITIES}
        text={leaver?.name}
        type={leaver?.type}
        onpick={(picked) => (leaver = picked)}
      />
    </div>
    <div class="field grow">
      <span>Successor</span>
      <EntityPicker
        label="Successor"
        placeholder="Optional: one is suggested for each object"
        types={ACCOUNT_PRINCIPALS}
        text={successor?.name}
        type={successor?.type}
        onpick={(picked) => (successor = picked)}
        onclear={() => (successor = undefined)}
      />
    </div>
  </div>
  <Waiting query={plan} label="Working out what breaks…" />
  {#if plan.value}
    <OffboardingPlan plan={plan.value} />
    {#if extent.value === 'partial' && plan.value.unknownOwners === 0}<p class="muted">
        Parts of this estate are not known. A job, dashboard or owner that was not imported may break too.
      </p>{/if}
  {:else if !leaver}
    <p class="muted">
      Choose a user or service principal to see what breaks without them, and what to hand over first.
    </p>
  {/if}
  {#snippet footer()}
    <small class="grow muted">You can undo this.</small>
    <button type="button" onclick={onclose}>Cancel</button>
    {#if !app.draft}<button type="button" disabled={!proposal} onclick={() => finish(true)}>
        Open as a draft
      </button>{/if}
    <button type="button" class="primary" disabled={!proposal} onclick={() => finish(false)}>
      {plan.value && plan.value.successions.total > plan.value.unfilled
        ? 'Hand over and deactivate'
        : 'Deactivate'}
    </button>
  {/snippet}
</Dialog>
