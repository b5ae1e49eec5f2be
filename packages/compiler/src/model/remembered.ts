/** Works out each subject's result once. For a function of nothing but its subject, which is never changed. */
export function remembered<Subject extends object, Result>(
  work: (subject: Subject) => Result,
): (subject: Subject) => Result {
  const results = new WeakMap<Subject, Result>();
  return (subject) => {
    let result = results.get(subject);
    if (result === undefined) results.set(subject, (result = work(subject)));
    return result;
  };
}
