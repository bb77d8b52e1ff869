<!-- @component Every form in which a scenario leaves this browser. -->
<script lang="ts">
  import { app, Query } from '../client';
  import type { UserAction } from '../kit/action';
  import Dialog from '../kit/dialog.svelte';
  import Progress from '../kit/progress.svelte';
  import { attempt } from '../kit/toasts.svelte';
  import { exportSql, exportTerraform } from '../sql/dialogs';
  import { sharing } from './api';
  import LinkField from './link-field.svelte';
  import { backUpAll, saveScenarioFile } from './save';

  const { onclose }: { onclose: () => void } = $props();
  const link = new Query(() => sharing.link(location.hash));
  const FORMS: { title: string; use: string; actions: UserAction[] }[] = [
    {
      title: 'File',
      use: app.isDrafted ? 'With the changes of the draft made' : 'For git, a teammate or the command line',
      actions: [
        { label: 'Save as YAML', run: () => saveScenarioFile('yaml') },
        { label: 'Save as JSON', run: () => saveScenarioFile('json') },
      ],
    },
    {
      title: 'Code',
      use: 'To build it in Databricks',
      actions: [
        { label: 'Export as SQL…', run: exportSql },
        { label: 'Export as Terraform…', run: exportTerraform },
      ],
    },
    {
      title: 'Backup',
      use: 'With drafts and your work on lessons',
      actions: [{ label: 'Back up all scenarios', run: backUpAll }],
    },
  ];

  function choose({ run }: UserAction): void {
    onclose();
    void attempt(run);
  }
</script>

<Dialog title="Save or share" {onclose}>
  {#each FORMS as { title, use, actions } (title)}
    <div class="row form">
      <div class="grow">
        <h3>{title}</h3>
        <small class="muted">{use}</small>
      </div>
      <div class="row">
        {#each actions as action (action.label)}
          <button type="button" onclick={() => choose(action)}>{action.label}</button>
        {/each}
      </div>
    </div>
  {/each}
  <div>
    <h3>Link</h3>
    <small class="muted">
      Opens on this view{app.draft ? ', with the draft' : ''}. Nothing is uploaded: the link holds the whole
      scenario, for anyone who has it. To send less, use “Share this decision” beside an answer.
    </small>
  </div>
  {#if link.error}
    <p class="notice deny" role="alert">{link.error}</p>
  {:else if link.value}
    <LinkField packed={link.value.packed} />
  {:else}
    <Progress label="Packing the scenario…" />
  {/if}
</Dialog>

<style>
  .form {
    padding-bottom: var(--space-3);
    border-bottom: 1px solid var(--border);
  }
  .grow {
    flex-basis: 10rem;
  }
</style>
