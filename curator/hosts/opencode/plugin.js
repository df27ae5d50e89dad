// curator-hook: `curator init` writes this file, and `curator uninstall` removes it.
import { spawnSync } from "node:child_process"

const COMMANDS = {}
const GUARDED = ["bash", "edit", "multiedit", "write", "apply_patch", "patch"]

// OpenCode treats an error in a handler as a reason to stop, so none may escape but a guard's.
const safely = (handler) => async (...given) => {
  try {
    handler(...given)
  } catch {}
}

export const Curator = async ({ directory }) => {
  // What each session of this process was told at its start.
  const contexts = new Map()
  const subagents = new Set()
  const commanded = new Set()

  // `opencode run` waits for no promise. The command returns at once, and leaves the work to a process of its own.
  const fire = (event, session, fields = {}) => {
    const input = JSON.stringify({ session_id: session, cwd: directory, ...fields })
    return spawnSync("/bin/sh", ["-c", COMMANDS[event]], { input, encoding: "utf8", timeout: 10000 }).stdout
  }

  return {
    event: safely(({ event: { type, properties } }) => {
      if (type === "session.created" && properties.info.parentID) subagents.add(properties.info.id)
      const isIdle = type === "session.status" && properties.status.type === "idle"
      if (isIdle && contexts.has(properties.sessionID)) fire("stop", properties.sessionID)
    }),
    "command.execute.before": safely(({ sessionID }) => commanded.add(sessionID)),
    // A resumed session has no event of its own, so the first message stands for the start.
    "chat.message": safely(({ sessionID }, { parts }) => {
      if (subagents.has(sessionID)) return
      if (!contexts.has(sessionID)) {
        contexts.set(sessionID, "")
        contexts.set(sessionID, JSON.parse(fire("start", sessionID) || "{}").context)
      }
      const typed = commanded.delete(sessionID) ? [] : parts.filter((part) => part.type === "text" && !part.synthetic)
      fire("prompt", sessionID, { prompt: typed.map((part) => part.text).join("\n") })
    }),
    "experimental.chat.system.transform": safely(({ sessionID }, { system }) => {
      if (contexts.get(sessionID)) system.push(contexts.get(sessionID))
    }),
    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      let refusal
      try {
        if (COMMANDS.guard && GUARDED.includes(tool)) {
          refusal = JSON.parse(fire("guard", sessionID, { tool_name: tool, tool_input: args }) || "{}").refusal
        }
      } catch {}
      if (refusal) throw new Error(refusal)
    },
    dispose: safely(() => contexts.forEach((_, session) => fire("end", session))),
  }
}
