"""Secrets that are passed to a program."""

from curator.redaction.pattern import ARGUMENT, NAME_GATES, QUOTED, SECRET_NAME, SecretPattern, words
from curator.redaction.secret_values import is_login, is_named, is_plain_password, is_random

# What follows the name of a setting in a sentence, where a command would have its value.
_PROSE = "to|in|is|as|and|or|on|for|from|before|first|when|if|with|via|env|environment|variable|cookie|header"


def _option(program: str, flag: str) -> str:
    """`flag` and its value, later in the same simple command as `program`."""
    return rf"\b(?:{program})\b(?:[^\n|;&]|(?<=\\)\n){{0,300}}?\s(?:{flag}){ARGUMENT}"


COMMANDS = (
    SecretPattern(
        "long flag",
        NAME_GATES,
        rf"(?i)(?<![\w-])--?+(?!no-|with-|ask-)[\w-]{{0,40}}?(?P<name>{SECRET_NAME}|(?<=-)(?:store|key)pass)"
        rf"(?P<sign>=| {{1,8}}+)(?!(?:flag|option|to|is|and|or|for|in|on|with|when|if)\s){ARGUMENT}",
        "deploy --api-key {}",
        is_named,
        marks=("-",),
    ),
    SecretPattern(
        "flag for a key",
        ("--key", "--auth"),
        rf"--(?:key|auth) {ARGUMENT}",
        "deploy --key {}",
        is_random,
    ),
    SecretPattern(
        "user and password",
        words("curl|http|wget"),
        r"""\s(?:-[a-zA-Z]{0,4}[uU] ?|-a |--(?:proxy-)?user[ =]|--auth[ =])["']?(?P<user>[^\s:"']{0,200}+):(?!//)"""
        r"""([^\s"'`]++)""",
        "curl -u shop:{} localhost",
        is_login,
    ),
    SecretPattern("curl cookie", ("curl",), _option("curl", r"""-b (?=["']?[\w.-]{1,80}+=)"""), "curl -b id={} a"),
    SecretPattern(
        "attached password",
        words("mysql|mariadb|7z|rar "),
        _option(r"mysql\w{0,8}|mariadb|7za?|(?:un)?rar", "-p"),
        "mysql -u root -p{} shop",
    ),
    SecretPattern("sshpass", ("sshpass",), rf"\bsshpass +-p ?{ARGUMENT}", "sshpass -p {} ssh -p 22 build"),
    SecretPattern(
        "-p for a password",
        words("login|mongo|cqlsh|cypher-shell"),
        _option(
            r"(?<= )login(?= )|mongo(?:sh|dump|restore|export|import)?(?= +(?:-|mongodb))|cqlsh|cypher-shell", "-p +"
        ),
        "docker login -u shop -p {}",
    ),
    SecretPattern(
        "-P for a password",
        words("sqlcmd|zip |mosquitto_|ipmitool"),
        _option(r"sqlcmd|(?:un)?zip|mosquitto_[ps]ub|ipmitool", "-P *"),
        "sqlcmd -U sa -P {}",
    ),
    SecretPattern(
        "-w for a password",
        ("ldap", "-password"),
        _option(r"ldap[a-z]{3,6}|add-(?:generic|internet)-password", "-w +"),
        "ldapsearch -x -w {}",
    ),
    SecretPattern("Redis password", ("-cli",), _option("(?:redis|valkey)-cli", "(?:-a|AUTH) +"), "redis-cli -a {}"),
    SecretPattern("OpenSSL password", ("pass:",), rf"-pass(?:in|out)? pass:{ARGUMENT}", "openssl rsa -passin pass:{}"),
    SecretPattern("htpasswd", ("htpasswd",), rf"htpasswd -\w?\w?b\w?\w? \S++ \S++ {ARGUMENT}", "htpasswd -b f al {}"),
    SecretPattern(
        "piped secret",
        words("-stdin|--with-token|sudo -s|secret |chpasswd"),
        rf"""\b(?:echo|printf)(?: -n| ["']?%s(?:\\n)?["']?)? {ARGUMENT} ?\|(?=[^\n|;&]{{0,200}}?"""
        r"(?:(?:password|token)-stdin|--with-token|sudo -S|secret (?:set|put|create)|chpasswd))",
        "echo {} | docker login --password-stdin",
    ),
    SecretPattern(
        "secret on standard input",
        ("<<<",),
        rf"(?:(?:password|token|secret)-stdin|--with-token)[^\n<]{{0,80}}+<<< ?{ARGUMENT}",
        "gh auth login --with-token <<< {}",
    ),
    SecretPattern(
        "setting",
        words("config|set |setx |setenv "),
        rf"(?i)\b(?:set|setx|setenv|config)(?: --?[a-z]++)*+ [^\s=]{{0,120}}?(?<![ ])"
        rf"(?:(?<=[_.:-])|(?<=auth)){SECRET_NAME}[\"']? (?!(?:{_PROSE})(?![\w-])){ARGUMENT}",
        "npm config set //packages.example/:_authToken {}",
        is_named,
        marks=NAME_GATES,
    ),
    SecretPattern(
        "stored secret",
        ("secret set",),
        _option("secret set", "(?:--body|-b|--value)[ =]"),
        "gh secret set A --body {}",
    ),
    SecretPattern(
        "secret from a literal",
        ("--from-literal",),
        rf"(?<!configmap )\b(?:generic [\w.-]{{1,80}}+) --from-literal[ =][\w.-]{{1,80}}+={ARGUMENT}",
        "kubectl create secret generic db --from-literal=url={}",
    ),
    SecretPattern(
        "SQL password",
        ("password", "identified"),
        r"(?i)\b(?:password|identified(?: with \w++)? by) \\?'([^'\n\\]++)\\?'",
        "CREATE USER shop IDENTIFIED BY '{}'",
    ),
    SecretPattern(
        "user and password in one argument",
        words("smb|rpcclient|lftp"),
        _option("smb[a-z]{3,7}|rpcclient|lftp", r"(?:-[Uu] ?|--user[ =])[\"']?[^\s%,]{1,80}+[%,]"),
        "smbclient //files/a -U shop%{}",
    ),
    SecretPattern(
        "password after a user",
        words("rabbitmqctl|/user:"),
        rf"(?:rabbitmqctl (?:add_user|change_password|authenticate_user) |/user:)\S{{1,80}}+ (?!/){ARGUMENT}",
        "rabbitmqctl add_user shop {}",
        is_plain_password,
    ),
    SecretPattern(
        "PowerShell secure string",
        ("convertto-securestring",),
        rf"(?i)ConvertTo-SecureString(?: -(?:String|AsPlainText|Force))*+ (?:{QUOTED})",
        "ConvertTo-SecureString '{}' -AsPlainText",
    ),
)
