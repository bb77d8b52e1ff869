<!-- @component Puts a decision in a ticket or on paper. -->
<script lang="ts">
  import ClipboardCopy from '@lucide/svelte/icons/clipboard-copy';
  import Printer from '@lucide/svelte/icons/printer';
  import type { QuestionText } from '../../model/question';
  import { attempt } from '../kit/toasts.svelte';
  import { copyText } from '../kit/transfer';
  import { sharing } from './api';

  const { question }: { question: QuestionText } = $props();
  const copy = async (): Promise<boolean> => copyText(await sharing.markdown(question), 'Copied as Markdown');
</script>

<button type="button" class="ghost small no-print" onclick={() => attempt(copy)}>
  <ClipboardCopy />Copy as Markdown
</button>
<button type="button" class="ghost small no-print" onclick={() => print()}><Printer />Print</button>
