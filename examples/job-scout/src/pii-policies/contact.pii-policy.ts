import { pii, PiiAction, PiiGroup, PiiPolicy } from "agboss";

@PiiPolicy({
  name: "contact-pii-policy",
  rules: [
    // A token turns back into its value, so a letter can still give the applicant's address.
    pii(PiiGroup.Contact, PiiAction.replaceWithToken()),
    pii(PiiGroup.Financial, PiiAction.replaceWithKind()),
  ],
})
export class ContactPiiPolicy {}
