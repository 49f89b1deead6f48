// Limits messages and model context to the kinds of content that a host accepts.

/** @typedef {import("./chat.js").ContentBlock} ContentBlock */
/** @typedef {"message" | "updateModelContext"} Capability */

const PLACES = { message: "a message", updateModelContext: "the model's context" };

/**
 * Text is always accepted, because hosts that declare no kind at all still take text.
 * @param {import("./profiles.js").Profile} profile
 * @param {Capability} capability
 */
function kindsTaken({ capabilities, undeclaredContent }, capability) {
  return ["text", ...Object.keys(capabilities[capability] ?? {}), ...(undeclaredContent?.[capability] ?? [])];
}

/**
 * Wraps the two handlers, so that they get only what the host takes.
 * @param {import("./profiles.js").Profile} profile
 * @param {import("./view.js").Handlers} handlers
 * @param {(text: string) => void} warn Is called for everything that is refused or dropped.
 * @returns {import("./view.js").Handlers}
 */
export function limitContent(profile, { onmessage, onupdatemodelcontext }, warn) {
  /** @type {(capability: Capability, content: ContentBlock[]) => string | undefined} */
  function refusalOf(capability, content) {
    const taken = kindsTaken(profile, capability);
    const refused = content.find(({ type }) => !taken.includes(type === "resource_link" ? "resourceLink" : type));
    return refused && `This host takes no ${refused.type} in ${PLACES[capability]}, so all of it was refused.`;
  }

  /** @type {import("./view.js").Handlers} */
  const limited = {};
  if (onmessage) {
    limited.onmessage = async (message, extra) => {
      const firstText = message.content.find(({ type }) => type === "text");
      const content = firstText && profile.quirks.includes("first-text-only") ? [firstText] : message.content;
      const refusal = refusalOf("message", content);
      if (refusal) {
        warn(refusal);
        return { isError: true };
      }
      if (content.length < message.content.length) warn("This host drops all of a message but its first text.");
      return onmessage({ ...message, content }, extra);
    };
  }
  if (onupdatemodelcontext) {
    limited.onupdatemodelcontext = async (context, extra) => {
      const refusal = refusalOf("updateModelContext", context.content ?? []);
      if (refusal) {
        warn(refusal);
        // The reply to this request has no `isError`.
        throw new Error(refusal);
      }
      if (!context.structuredContent || kindsTaken(profile, "updateModelContext").includes("structuredContent"))
        return onupdatemodelcontext(context, extra);
      warn("This host does not declare structuredContent for the model's context, so that part was dropped.");
      return onupdatemodelcontext({ content: context.content }, extra);
    };
  }
  return limited;
}
