import { unlessRefused } from '../../../model/refusal';
import { textIn, type InputFile } from '../../files/input-file';

export const CONFIGURATION = /\.(?:tf|tofu)(?:\.json)?$/;
export const TERRAGRUNT = /(?:^|\/)terragrunt\.hcl$/;
export const VARIABLES = /\.tfvars(?:\.json)?$/;
export const DATA = /\.(?:csv|json|ya?ml|txt|tftpl|tpl)$/i;
/** `terraform.tfvars.example`, `example.tfvars`, `prod.tfvars.sample`. */
export const EXAMPLE = /^(?=.*tfvars).*(?:example|sample|template|\.tmpl$|\.tpl$|\.dist$)/i;

const HCL =
  /^[ \t]*(?:(?:resource|data)[ \t]+"[\w-]+"[ \t]+"[\w-]+"|(?:module|variable|provider|output)[ \t]+"[\w-]+"|terraform|locals)[ \t]*\{/m;
const KNOWN_ELSEWHERE = /\.(?:csv|tsv|xlsx|json|jsonl|ipynb|py|sql|ya?ml|tfstate|zip)$/i;

/** By its name, or for text that was pasted or piped by how it looks. Terraform passes over hidden files. */
export function isConfiguration(file: InputFile): boolean {
  if (file.isVariables || /(?:^|\/)\.terraform\/|(?:^|\/)[.#][^/]*$/.test(file.inner ?? '')) return false;
  if (CONFIGURATION.test(file.name) || TERRAGRUNT.test(file.name)) return true;
  if (file.isFound || KNOWN_ELSEWHERE.test(file.name)) return false;
  const text = unlessRefused(() => textIn(file)) ?? '';
  return !/^\s*\{\s*"/.test(text) && HCL.test(text);
}
