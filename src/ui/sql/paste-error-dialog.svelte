<script lang="ts">
  import { ACCOUNT_PRINCIPALS } from '../../model/fields';
  import FixAll from '../advice/fix-all.svelte';
  import { Query } from '../client';
  import Dialog from '../kit/dialog.svelte';
  import EntityPicker from '../kit/entity-picker.svelte';
  import { pastedError } from './api';
  import OfferedQuestions from './offered-questions.svelte';
  import RebuildForm from './rebuild-form.svelte';

  const { onclose }: { onclose: () => void } = $props();
  let message = $state('');
  let who = $state<{ name: string; reference: string }>();
  let workspace = $state<string>();
  const reading = new Query(
    () => message.trim() !== '' && pastedError.explain(message, { who: who?.reference, workspace }),
  );

  /** Another message may name another principal or workspace. */
  function forgetChoices(): void {
    who = undefined;
    workspace = undefined;
  }
</script>

<Dialog title="Paste a Databricks error" isGeneral {onclose}>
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
        oninput={forgetChoices}
        placeholder="[INSUFFICIENT_PERMISSIONS] Insufficient privileges: User does not have USE SCHEMA on Schema 'sales.core'."
      ></textarea>
    </label>
    <div class="stack" role="status">
      {#if reading.error}
        <p class="notice deny">{reading.error}</p>
      {:else if reading.value}
        <p class={['notice', reading.value.inferred && 'unknown']}>
          <q class="mono">{reading.value.matched}</q><br />
          {#if !reading.value.modelled}<strong>No grant helps.</strong>{/if}
          {reading.value.meaning}
        </p>
        {#each reading.value.further as { matched, meaning, modelled }, index (index)}
          <p class="notice">
            Also refused: <q class="mono">{matched}</q><br />
            {#if !modelled}<strong>No grant helps.</strong>{/if}
            {meaning}
          </p>
        {/each}
        {#if reading.value.further.length > 0}<p class="muted">
            The questions below are about the first.
          </p>{/if}
        {#each reading.value.limits as limit (limit)}<p class="muted">{limit}</p>{/each}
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
      {const { notes, questions, query, runs, sketch } = $derived(reading.value)}
      {const isElsewhere = $derived(questions.length === 0 || notes.length > 0)}
      {#if notes.length > 0}<p class="notice unknown">{notes.join(' ')}</p>{/if}
      {#if sketch && isElsewhere}<RebuildForm {message} {sketch} ondone={onclose} />{/if}
      {#if !sketch && questions.length === 0 && notes.length > 0}
        <p class="muted">Switch to the scenario that has it, or use Open to bring in the real grants.</p>
      {/if}
      {#if runs.length > 0}
        <h3>Was it a job, pipeline or app?</h3>
        <OfferedQuestions offered={runs} onopen={onclose} />
      {/if}
      {#if questions.length > 0}
        <h3>{runs.length > 0 || (sketch && isElsewhere) ? 'Or ask' : 'Ask'} in this scenario</h3>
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
        <OfferedQuestions offered={questions} onopen={onclose} />
        <FixAll asked={query} />
        {#if questions.every(({ result }) => result === 'allow')}
          <p class="muted">
            This scenario allows it, so the real estate differs from it, or someone else got the error.
          </p>
        {/if}
      {/if}
      {#if sketch && !isElsewhere}
        <details>
          <summary>It is not about this scenario</summary>
          <RebuildForm {message} {sketch} ondone={onclose} />
        </details>
      {/if}
    {/if}
  </div>
</Dialog>
