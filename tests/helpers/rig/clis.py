"""How each CLI is pointed at the scripted model and run without a terminal."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

# The namespace is the rig's own, so this port is always free.
PORT = 8471
URL = f"http://127.0.0.1:{PORT}"

CODEX_CONFIG = f"""model_provider = "scripted"
check_for_update_on_startup = false

[analytics]
enabled = false

[features]
plugins = false
apps = false
daemon_auto_start = false
daemon_updates = false

[model_providers.scripted]
name = "scripted"
base_url = "{URL}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
"""
# The scripted server then stands in for GitHub too, in the place of the user's own provider.
COPILOT_SIGNED_IN = {
    **dict.fromkeys(("COPILOT_OFFLINE", "COPILOT_PROVIDER_BASE_URL", "COPILOT_MODEL"), ""),
    **dict.fromkeys(("COPILOT_DEBUG_GITHUB_API_URL", "COPILOT_API_URL"), URL),
    "COPILOT_GITHUB_TOKEN": "gho_dummy",
}
GEMINI_SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "telemetry": {"enabled": False},
    "privacy": {"usageStatisticsEnabled": False},
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
}
OPENCODE_CONFIG = {
    "model": "scripted/main",
    "provider": {
        "scripted": {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{URL}/v1", "apiKey": "dummy"},
            "models": {"main": {}, "other": {}},
        }
    },
}


@dataclass(frozen=True)
class Cli:
    arguments: list[str]
    resume: Callable[[str], list[str]]
    shell: Callable[[str], dict]
    create: Callable[[str, str], dict]
    env: dict[str, str]
    home_files: dict[str, str] = field(default_factory=dict)


def code_mode(tool, argument):
    """Codex's default models reach their tools through JavaScript."""
    return {"tool": "exec", "namespace": "functions", "input": f"text(await tools.{tool}({json.dumps(argument)}))"}


CLIS = {
    "copilot": Cli(
        arguments=["-s", "--allow-all-tools", "--allow-all-paths"],
        resume=lambda session: [f"--resume={session}"],
        shell=lambda command: {"tool": "bash", "input": {"command": command, "description": "Run it"}},
        create=lambda path, line: {"tool": "create", "input": {"path": path, "file_text": line + "\n"}},
        env={
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_MODEL": "scripted",
            "COPILOT_PROVIDER_BASE_URL": f"{URL}/v1",
        },
    ),
    "claude": Cli(
        arguments=["-p", "--permission-mode", "manual", "--allowedTools", "Bash,Read,Edit,Write,Agent"],
        resume=lambda session: ["--resume", session],
        shell=lambda command: {"tool": "Bash", "input": {"command": command}},
        create=lambda path, line: {"tool": "Write", "input": {"file_path": path, "content": line + "\n"}},
        env={
            "ANTHROPIC_BASE_URL": URL,
            "ANTHROPIC_API_KEY": "dummy",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_TELEMETRY": "1",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        },
    ),
    "codex": Cli(
        arguments=["exec", "-s", "workspace-write"],
        resume=lambda session: ["resume", session],
        shell=lambda command: code_mode("exec_command", {"cmd": command}),
        create=lambda path, line: code_mode(
            "apply_patch", f"*** Begin Patch\n*** Add File: {path}\n+{line}\n*** End Patch\n"
        ),
        env={"SCRIPTED_KEY": "dummy"},
        home_files={".codex/config.toml": CODEX_CONFIG},
    ),
    "gemini": Cli(
        arguments=["-m", "gemini-2.5-flash", "--approval-mode", "yolo"],
        resume=lambda session: ["--resume", session],
        shell=lambda command: {"tool": "run_shell_command", "input": {"command": command}},
        create=lambda path, line: {"tool": "write_file", "input": {"file_path": path, "content": line + "\n"}},
        env={"GOOGLE_GEMINI_BASE_URL": URL, "GEMINI_API_KEY": "dummy"},
        home_files={".gemini/settings.json": json.dumps(GEMINI_SETTINGS, indent=2) + "\n"},
    ),
    "opencode": Cli(
        arguments=["run"],
        resume=lambda session: ["--session", session],
        shell=lambda command: {"tool": "bash", "input": {"command": command, "description": "Run it"}},
        create=lambda path, line: {"tool": "write", "input": {"filePath": path, "content": line + "\n"}},
        # With any plugin, it waits over a minute for an npm install unless it is told that it is offline.
        env={"OPENCODE_DISABLE_MODELS_FETCH": "1", "OPENCODE_DISABLE_AUTOUPDATE": "1", "npm_config_offline": "true"},
        home_files={".config/opencode/opencode.json": json.dumps(OPENCODE_CONFIG, indent=2) + "\n"},
    ),
}
