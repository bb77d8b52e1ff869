import { completionStatus, startCompletion } from '@codemirror/autocomplete';
import { EditorView } from '@codemirror/view';
import { waitFor } from '@testing-library/svelte';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SqlEditor } from '../../src/ui/sql/editor';

// jsdom lays out no text.
Range.prototype.getClientRects = () => [] as unknown as DOMRectList;

test.each([
  [true, 'active'],
  [false, null],
])('suggestions that arrive while the editor has the focus (%s) are %s', async (hasFocus, status) => {
  const suggest = vi.fn(async () => ({ replaces: 2, options: [{ label: 'ana', insert: 'ana' }] }));
  const idle = { onchange() {}, onselect() {}, onrun() {}, check: async () => [] };
  const editor = new SqlEditor(document.body, { ...idle, text: 'an', describedBy: '', suggest });
  onTestFinished(() => editor.destroy());
  editor.goTo(2);
  const view = EditorView.findFromDOM(document.body);
  vi.spyOn(view, 'hasFocus', 'get').mockReturnValue(hasFocus);
  startCompletion(view);
  await waitFor(() => expect(suggest).toHaveBeenCalled());
  await waitFor(() => expect(completionStatus(view.state)).toBe(status));
});
