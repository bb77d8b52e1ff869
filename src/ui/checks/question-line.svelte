<!-- @component A question as one line of text. -->
<script lang="ts">
  import { actionWords } from '../../model/action-words';
  import type { QuestionText } from '../../model/question';
  import { splitName } from '../ask/wording';
  import TypeIcon from '../kit/type-icon.svelte';

  const { question, link }: { question: QuestionText; link?: string } = $props();
  const object = $derived(splitName(question.object));
  const rest = $derived(
    Object.entries<string | readonly string[] | undefined>({
      ...question.with,
      in: question.workspace,
      via: question.via,
    })
      .flatMap(([word, value]) =>
        value
          ? ` ${word} ${[value]
              .flat()
              .map((each) => splitName(each).name)
              .join(', ')}`
          : [],
      )
      .join(''),
  );
</script>

<span>
  Can <b><bdi>{splitName(question.who).name}</bdi></b>
  {actionWords(question.action, question.object)}
  {link}
  {#if object.type}<TypeIcon type={object.type} />{/if} <b><bdi>{object.name}</bdi></b>{rest}?
</span>

<style>
  span {
    overflow-wrap: anywhere;
  }
</style>
