<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { formatCount } from '../../model/wording';
  import type { ImportState } from './import-state.svelte';

  const { job }: { job: ImportState } = $props();

  function outcome({ name }: File): { text: string; failed: boolean } | undefined {
    // A workbook has an entry for each sheet.
    const parts = job.preview.value?.files.filter(({ file }) => file === name) ?? [];
    const sheets =
      parts.length > 0
        ? parts
        : (job.preview.value?.files.filter(({ file }) => file.startsWith(`${name} (`)) ?? []);
    if (sheets.length === 0) return undefined;
    const read = sheets.reduce((sum, each) => sum + each.read, 0);
    const formats = sheets.flatMap((each) => each.formats).join(', ');
    return {
      text: read > 0 ? `${formats} · ${formatCount(read)}` : 'Nothing read',
      failed: read === 0,
    };
  }
  /** A file that gave nothing must not hide at the end of a long list. */
  const files = $derived(
    job.files.toSorted((a, b) => Number(outcome(b)?.failed ?? 0) - Number(outcome(a)?.failed ?? 0)),
  );
</script>

<ul class={['plain-list', { many: files.length > 5 }]} aria-label="Files">
  {#each files as file (file)}
    {const result = $derived(outcome(file))}
    <li>
      <span class="mono truncate" title={file.name}>{file.name}</span>
      <span class="outcome truncate" title={result?.text}>
        {#if result}<span class={result.failed ? 'tag deny' : 'muted'}>{result.text}</span>{/if}
      </span>
      <button
        type="button"
        class="ghost small icon"
        aria-label="Remove {file.name}"
        onclick={() => job.remove(file)}
      >
        <X />
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    max-height: 13.5rem;
    overflow-y: auto;
    flex: none;
  }
  .many {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    column-gap: var(--space-5);
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, max-content) minmax(30%, 1fr) auto;
    gap: var(--space-2);
    align-items: center;
    border-block-end: 1px solid var(--border);
  }
  .outcome {
    text-align: end;
  }
</style>
