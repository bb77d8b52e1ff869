<script lang="ts">
  import { ACCOUNT_PRINCIPALS } from '../../model/fields';
  import { askHref } from '../ask/question-address';
  import { Query } from '../client';
  import Dialog from '../kit/dialog.svelte';
  import EntityChip from '../kit/entity-chip.svelte';
  import EntityPicker from '../kit/entity-picker.svelte';
  import VerdictBadge from '../kit/verdict-badge.svelte';
  import { api } from './api';

  const { onclose }: { onclose: () => void } = $props();
  let message = $state('');
  let who = $state<{ name: string; reference: string }>();
  let workspace = $state<string>();
  const reading = new Query(
    () => message.trim() !== '' && api.explainError(message, { as: who?.reference, workspace }),
  );
</script>

<Dialog title="Paste a Databricks error" {onclose}>
  <div class="stack">
    <label class="field">
      <span>Error message</span>
      <!-- svelte-ignore a11y_autofocus -->
      <textarea
        class="mono"
        rows="4"
        autofocus
        spellcheck="false"
        bind:value={message}
        placeholder="[INSUFFICIENT_PERMISSIONS] Insufficient privileges: User does not have USE SCHEMA on Schema 'sales.core'."
      ></textarea>
    </label>
    <div role="status">
      {#if reading.error}
        <p class="notice deny">{reading.error}</p>
      {:else if reading.value}
        <p class="notice"><q class="mono">{reading.value.matched}</q><br />{reading.value.meaning}</p>
      {:else if message.trim() !== '' && !reading.loading}
        <p class="notice unknown">
          No access error was recognised. Include the line that says what is missing, such as “User does not
          have …”.
        </p>
      {:else}
        <p class="muted">
          A whole stack trace or REST reply is fine, and the failed query helps. It stays on this device.
        </p>
      {/if}
    </div>
    {#if reading.value}
      {const { notes, questions } = $derived(reading.value)}
      {#each notes as note (note)}<p class="notice unknown">{note}</p>{/each}
      {#if questions.length > 0}
        <div class="row">
          <span>It was shown to</span>
          <EntityPicker
            inline
            label="Who got the error"
            placeholder="choose who"
            types={ACCOUNT_PRINCIPALS}
            text={who?.name ?? reading.value.who}
            onpick={(picked) => (who = picked)}
          />
          {#if reading.value.workspace}
            <span>in</span>
            <EntityPicker
              inline
              label="Workspace"
              type="workspace"
              types={['workspace']}
              text={reading.value.workspace}
              onpick={({ name }) => (workspace = name)}
            />
          {/if}
        </div>
        <h3>{questions.length > 1 ? 'What were they trying to do?' : 'Open the question'}</h3>
        <ul class="plain-list stack" style:--gap="var(--space-1)">
          {#each questions as { question, object, result }, index (index)}
            <li>
              <a class="button" href={askHref(question)} onclick={onclose}>
                {question.action}
                <span class="grow">
                  {#if object}<EntityChip {...object} />{/if}
                </span>
                {#if result}<VerdictBadge verdict={result} />{/if}
              </a>
            </li>
          {/each}
        </ul>
        {#if questions.every(({ result }) => result === 'allow')}
          <p class="muted">
            This scenario allows it, so the real estate differs from it, or someone else got the error.
          </p>
        {/if}
      {/if}
    {/if}
  </div>
</Dialog>

<style>
  a {
    display: flex;
    padding-block: var(--space-1);
    text-align: start;
  }
</style>
