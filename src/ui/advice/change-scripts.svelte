<!-- @component A change as SQL, CLI commands and Terraform, each with its rollback. -->
<script lang="ts">
  import type { ChangeScript } from '../../formats/scripts/scripts';
  import { counted } from '../../model/wording';
  import CodeBlock from '../kit/code-block.svelte';
  import Tabs from '../kit/tabs.svelte';
  import HeldBack from '../sql/held-back.svelte';

  const { scripts, fileName = 'change' }: { scripts: readonly ChangeScript[]; fileName?: string } = $props();
  let chosen = $state<string>();
  const usable = $derived(scripts.filter(({ code }) => code));
  const gapsIn = ({ notCarried, warnings, heldBack }: ChangeScript): number =>
    notCarried.length + warnings.length + heldBack;
  const shown = $derived(
    usable.find(({ language }) => language === chosen) ?? usable.toSorted((a, b) => gapsIn(a) - gapsIn(b))[0],
  );
</script>

{#if shown}
  <Tabs
    label="Language"
    tabs={usable.map(({ language, label }) => ({ value: language, label }))}
    value={shown.language}
    onchange={(language) => (chosen = language)}
  >
    {#each shown.warnings.slice(0, 3) as warning (warning)}<p class="notice unknown">{warning}</p>{/each}
    <HeldBack count={shown.heldBack} />
    {#if shown.notCarried.length > 0}
      <p class="notice unknown">This leaves out part of the change. Its first lines say what.</p>
    {/if}
    <CodeBlock code={shown.code} label={shown.label} fileName="{fileName}.{shown.extension}" />
    <details>
      <summary>
        Rollback
        {#if shown.rollbackHeldBack > 0}
          <small class="muted">{counted(shown.rollbackHeldBack, 'step')} left for you</small>
        {/if}
      </summary>
      <CodeBlock
        code={shown.rollback}
        label="{shown.label} rollback"
        fileName="{fileName}-rollback.{shown.extension}"
      />
    </details>
  </Tabs>
{:else if scripts.every((each) => gapsIn(each) === 0)}
  <p class="muted">This changes nothing in Databricks, so it needs no script.</p>
{:else}
  <p class="muted">There is no script for this change. Make it in the Databricks console.</p>
{/if}
