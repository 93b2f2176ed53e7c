/** A set that can be listed, and does not keep its members alive. */
export class WeakCollection<Member extends object> {
  readonly #references = new Set<WeakRef<Member>>();
  readonly #referenceByMember = new WeakMap<Member, WeakRef<Member>>();
  readonly #finalizationRegistry = new FinalizationRegistry((reference: WeakRef<Member>) =>
    this.#references.delete(reference),
  );

  /** Has no effect for a member that has been added before, even if it has since been excluded. */
  add(member: Member): void {
    if (this.#referenceByMember.has(member)) return;
    const reference = new WeakRef(member);
    this.#referenceByMember.set(member, reference);
    this.#references.add(reference);
    this.#finalizationRegistry.register(member, reference);
  }

  exclude(member: Member): void {
    const reference = this.#referenceByMember.get(member);
    if (reference) this.#references.delete(reference);
  }

  list(): Member[] {
    return [...this.#references].flatMap((reference) => reference.deref() ?? []);
  }
}
