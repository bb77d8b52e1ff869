<!-- @component Code to copy. With a `fileName` it can be downloaded too. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import { copyText, download } from './transfer';

  const { code, label = 'code', fileName }: { code: string; label?: string; fileName?: string } = $props();
  /** Laying out megabytes of text would block the page. Copy and download take all of it. */
  const SHOWN = 50_000;
  let copied = $state<string>();

  async function copy(): Promise<void> {
    if (await copyText(code)) copied = code;
  }
</script>

<div class="code">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <pre tabindex="0" role="group" aria-label={label}>{code.slice(0, SHOWN)}{code.length > SHOWN
      ? '\n… Copy or download to get the rest.'
      : ''}</pre>
  <div class="tools no-print">
    {#if fileName}
      <button
        type="button"
        class="ghost small icon"
        aria-label="Download {label}"
        title="Download"
        onclick={() => download(fileName, code)}
      >
        <Download />
      </button>
    {/if}
    <button type="button" class="ghost small icon" aria-label="Copy {label}" title="Copy" onclick={copy}>
      {#if copied === code}<Check />{:else}<Copy />{/if}
    </button>
  </div>
</div>

<style>
  .code {
    display: flex;
    align-items: start;
    min-width: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--bg);
  }
  pre {
    flex: 1;
    max-height: 340px;
    padding: var(--space-2) var(--space-3);
    overflow: auto;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .tools {
    display: flex;
    padding: 5px;
  }
  @media print {
    pre {
      max-height: none;
    }
  }
</style>
