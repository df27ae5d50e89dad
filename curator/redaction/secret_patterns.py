"""Where secrets stand in text. Every pattern takes linear time, and a test checks each against its sample."""

from collections.abc import Callable
from typing import NamedTuple

from curator.redaction.secret_values import (
    Match,
    always,
    has_variety,
    is_assigned,
    is_encoded,
    is_literal,
    is_login,
    is_random,
    is_stated,
)


class SecretPattern(NamedTuple):
    name: str
    # The regex runs only on text that, in lower case, holds one of these.
    gates: tuple[str, ...]
    # The secret is the last group that matched, or else the whole match.
    regex: str
    # `{}` stands for a made-up run of letters and digits.
    sample: str
    is_secret: Callable[[str, Match], bool] = is_literal


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split("|"))


def _option(program: str, flag: str) -> str:
    """`flag` and its value, later in the same simple command as `program`."""
    return rf"\b(?:{program})\b(?:[^\n|;&]|(?<=\\)\n){{0,300}}?\s(?:{flag}){_ARGUMENT}"


_QUOTED = (
    r'''"""([^"]++)"""|\\++"([^\s\\"](?:[^\\"\n]|\\++(?!"))*+)\\++"'''
    r"""|"((?![\s,;)])(?:[^"\\\n]|\\.)++)"|'((?![\s,;)])[^'\n]++)'"""
)
# A bare value runs to a space, or to a separator that another pair or a space follows.
_BARE = (
    r"""(?:\\*+["'])?((?:\[REDACTED\]|\$\{[^}\s]{0,80}+\}|[^\s"'`\\&;,)}\]\u3000-\u303f\uff00-\uffef]|\\(?![nrt"'\\])"""
    r"""|[&;,)}\]](?=[\w!@#$%^*+-])(?![\w. -]{1,40}+[=:]))++)"""
)
_VALUE = rf"(?:{_QUOTED}|(?![\[{{(=>|]){_BARE})"
_ARGUMENT = rf"""(?:{_QUOTED}|(?![-<>])["']?([^\s"'`;|]++))"""
_SPOKEN = (
    r"""(?:["'`“‘«„「『] ?([^\s"'`“”’»」』][^\n"'`“”’»」』]{0,200}+)["'`“”’»」』]"""
    r"""|((?:[!#-&*+\--9=@-Z^_a-z~]|[,:;?()](?=[A-Za-z\d]))+)(?<![.!]))"""
)

_WORD_START = r"(?-i:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
_WORD_END = r"(?-i:(?![a-z])(?!(?<=[A-Z])[A-Z]))"
# A name that ends so describes a secret and does not hold one.
_ABOUT = _words(
    "file|path|dir|url|uri|endpoint|name|_id|-id|type|kind|count|length|len|size|limit|budget|usage|ttl|expiry|timeout"
    "|_at|_in|env|var|header|field|prefix|policy|mode|method|stdin|enabled|required|error|ref|arn|helper|pattern|regex"
    "|label|provider|command|index|minutes|seconds|days|rounds|algorithm|.py|.js|.ts|.tsx|.go|.rs|.rb|.java|.md|.txt"
)
_NAME_END = _WORD_END + r"[\w.-]{0,40}+" + "".join(rf"(?<!{word.replace('.', '[.]')})" for word in _ABOUT)
_SECRET_NAME = (
    r"(?:pass(?:word|wd|phrase|code)|secret|token|credentials?|(?<=[_.-])(?:pass|pwd|pw)(?![\w-])|_auth(?!\w)"
    r"|(?:ssh|db|pg|sql|smtp|ftp|mail|redis|admin|root|user|key|store)(?:pass|pwd)"
    r"|(?:api|access|private|secret|account|auth|app|client|master|signing|encryption|licen[cs]e|subscription)[_-]?key)"
    + _NAME_END
)
_KEY_NAME = rf"{_WORD_START}(?:key|auth|sig|signature|salt|session(?:_?id)?|sid|pat|jwt|dsn|bearer|secrets){_NAME_END}"
_SIGN = r"""(?:\\*+["'])?\]?(?P<sign>[ \t]{0,40}+(?::[ ]?(?:str|string)[ ]?=|:=|=>|\?=|=(?!=)|:(?!:)|：)[ \t]{0,40}+)"""
_NAME_GATES = _words("pass|secret|token|credential|key|pw|_auth")

_PASSWORD = "password|passphrase|passcode|passwd"
_FOREIGN_PASSWORD = "contraseña|senha|mot de passe|passwort|kennwort"
_KEY = "token|secret|key|credential|clave|chave|segredo|clé|jeton|schlüssel"
# In these languages a run of Latin letters stands out from the sentence.
_OTHER_SCRIPT_PASSWORD = "密码|密碼|口令|パスワード|暗証番号|비밀번호|비번|암호|패스워드|парол"
_OTHER_SCRIPT_KEY = "密钥|密鑰|秘钥|令牌|トークン|キー|シークレット|토큰|키|시크릿|токен|ключ|секрет"
_IS = r"(?:(?: (?:is|was|es|é|est|ist|lautet)(?: now| still| just)?\b(?: ?:)?|:| =) )"
# What may stand between a colon and a pasted value: the end of bold type, blank lines and a fence.
_BELOW = r"(?:\*\*)? ?(?:\r?\n){0,3}+(?:```\w{0,12}+\r?\n)?"
_BECOMES = r"(?: (?:to|as|of|be|a|por|para|par|auf|-|—) )"
_OWNER = r"(?: (?:for|of|to|on|de|del|do|da|du|para|pour|für|von|zum?)(?: [^\s,;:]{1,40}+){1,4}?)?"
_OTHER_SCRIPT_IS = r"(?:[^\n!-~。，、]{0,24}+(?:[:=-] {0,2}+)?)"

_TOKENS = (
    ("GitHub token", "ghp_|gho_|ghu_|ghs_|ghr_|github_pat_", r"(?:gh[pousr]|github_pat)_\w{16,}+", "ghp_{}"),
    ("GitLab token", "glpat-|glrt-|gldt-|glptt-", r"gl(?:pat|rt|dt|ptt)-[\w.-]{16,}+", "glpat-{}"),
    ("model provider key", "sk-", r"sk-(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}+", "sk-ant-{}"),
    ("payment key", "k_live_|k_test_|whsec_", r"(?:[sr]k_(?:live|test)|whsec)_\w{10,}+", "sk_live_{}"),
    ("Slack token", "xox|xapp-", r"(?:xox[a-z]|xapp)-[\w-]{10,}+", "xoxb-{}"),
    ("AWS key id", "akia|asia", r"A[KS]IA[A-Z\d]{16,}+[A-Za-z\d]*+", "AKIA" + "MADEUP00" * 2 + "{}"),
    ("Google key", "aiza|ya29.|gocspx-", r"(?:AIza|ya29\.|GOCSPX-)[\w-]{20,}+(?:\.[\w-]++)*+", "AIza{}"),
    ("registry token", "npm_|hf_|gsk_|r8_|xai-", r"(?:npm_|hf_|gsk_|r8_|xai-)[A-Za-z\d]{30,}+", "npm_{}"),
    ("PyPI token", "pypi-", r"pypi-Ag[\w-]{20,}+", "pypi-Ag{}"),
    ("SendGrid key", "sg.", r"SG\.[\w-]{16,}+\.[\w-]{16,}+", "SG.{}.{}"),
    ("Telegram bot token", ":aa", r"(?:bot)?\d{8,12}+:AA[\w-]{30,}+", "123456789:AA{}"),
    (
        "service token",
        "_v1_|shpat_|shpss_|dckr_pat_|lin_api_|sbp_|hvs.|dp.st.|sntry|ntn_|pplx-|glsa_|tskey-|atatt|age-secret-key-",
        r"(?:do[por]_v1_|shp(?:at|ss)_|dckr_pat_|lin_api_|sbp_|hvs\.|dp\.st\.|sntry[su]_|ntn_|pplx-|glsa_|tskey-|ATATT"
        r"|AGE-SECRET-KEY-)[\w=.-]{20,}+",
        "dckr_pat_{}",
    ),
    ("JSON web token", "eyj", r"eyJ[\w-]{10,}+(?:\.[\w-]++){0,4}+=*+", "eyJ{}.eyJ{}.{}"),
)

PATTERNS = (
    *(
        SecretPattern(name, _words(gates), rf"(?a)(?:(?<![A-Za-z\d])|(?<=\\[nt])|(?<=%3D)){regex}", sample, always)
        for name, gates, regex, sample in _TOKENS
    ),
    SecretPattern(
        "private key",
        ("private key",),
        r"-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
        r"(?:(?:\s|\\++[nr])*+(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]++|[A-Za-z\d+/=]{16,}+"
        r"|[A-Za-z\d+/=]++(?=\s*+(?:-----|\\|\Z)|\r?\n)))*+(?:(?:\s|\\++[nr])*+-----END [A-Z\d ]{0,50}+-----)?",
        "-----BEGIN " + "PRIVATE KEY-----\n{}\n{}\n-----END PRIVATE KEY-----",
        always,
    ),
    SecretPattern(
        "end of a private key",
        ("private key",),
        r"(?<![A-Za-z\d+/=])([A-Za-z\d+/=]++)(?:\r?\n|\\n)-----END [A-Z\d ]{0,30}PRIVATE KEY",
        "{}\n-----END PRIVATE KEY-----",
    ),
    SecretPattern(
        "line of key material",
        ("\n",),
        r"(?m)^(?:[ \t\d]{0,12}[\t→:]|[ >+-]{0,12}+)([A-Za-z\d+/=]{60,}+)\r?$",
        "key.pem:\n{}{}\n",
        is_encoded,
    ),
    SecretPattern(
        "assignment", _NAME_GATES, rf"(?i)(?P<name>{_SECRET_NAME}){_SIGN}{_VALUE}", "DB_PASSWORD={}", is_assigned
    ),
    SecretPattern(
        "short name for a password",
        ("pass", "pw"),
        rf"(?<![\w.$-])(?!PASS:)(?i:pass|pwd|pw){_SIGN}{_VALUE}",
        "Server=db;Uid=shop;Pwd={};",
        has_variety,
    ),
    SecretPattern(
        "key in the environment",
        ("_key", "_pat", "_salt"),
        rf"_(?:KEY|PAT|SALT){_NAME_END}{_SIGN}{_VALUE}",
        "STRIPE_KEY={}",
        has_variety,
    ),
    SecretPattern(
        "random value of a key",
        _words("key|auth|sig|salt|session|sid|pat=|jwt|dsn|bearer|secrets"),
        rf"(?i){_KEY_NAME}{_SIGN}{_VALUE}",
        "https://files.example/a?sv=1&sig={}",
        is_random,
    ),
    SecretPattern(
        "name and value on their own",
        _NAME_GATES,
        rf"""(?i)(?P<name>{_SECRET_NAME})(?:\\*+["'])?,?\s{{1,40}}+(?:\\*+["'])?value{_SIGN}{_VALUE}""",
        "- name: API_TOKEN\n  value: {}",
    ),
    SecretPattern("XML element", _NAME_GATES, rf"(?i){_SECRET_NAME}>([^<>\n]{{1,400}}+)</", "<password>{}</password>"),
    SecretPattern(
        "default of a variable",
        _NAME_GATES,
        rf"""(?i){_SECRET_NAME}(?::-|["'], ?(?=["'])| (?:\|\||\?\?) (?=["'])){_VALUE}""",
        "os.getenv('API_KEY', '{}')",
        has_variety,
    ),
    SecretPattern(
        "authorization header",
        ("authorization",),
        rf"""(?i)authorization{_SIGN}(?:\\*+["'`])?(?:bearer|basic|token|bot|digest|negotiate|api-?key) {_VALUE}""",
        "Authorization: Basic {}",
    ),
    SecretPattern(
        "bearer",
        ("bearer", "authorization"),
        rf"(?i)\b(?:bearer |authorization{_SIGN}){_VALUE}",
        "send Bearer {}",
        has_variety,
    ),
    SecretPattern(
        "cookie",
        ("cookie",),
        r"""(?i)cookie(?:\\*+["'])?(?::[ ]?|[ =])(?:\\*+["'])?[\w.-]{1,80}+="""
        r"""([^\s"'\\;]++(?:; ?[\w.-]{1,80}+=[^\s"'\\;]*+)*+)""",
        "Cookie: id={}; theme={}",
    ),
    SecretPattern(
        "password in a URL",
        ("://",),
        r"""://[^\s/:"']{0,200}+:(?!\d{1,5}+[/?])((?:[^\s@"':]|:(?!//)|@(?=[^\s@/"']{0,200}+@))++)@""",
        "postgres://shop:{}@db.example/shop",
    ),
    SecretPattern(
        "token in a URL", ("://",), r"://([\w.%-]{16,}+)(?::[\w-]{0,20}+)?@", "https://{}@git.example/a", is_random
    ),
    SecretPattern("password in a data source", ("@tcp(",), r":([^\s:@]++)@tcp\(", "shop:{}@tcp(db.example:3306)/shop"),
    SecretPattern(
        "webhook",
        ("hook",),
        r"(?:hooks\.slack\.com/\w++|discord(?:app)?\.com/api/webhooks|webhook\.office\.com/\w++|hooks\.zapier\.com/hooks"
        r"|open-apis/bot/v2/hook)/([\w@/-]++)",
        "https://hooks.slack.com" + "/services/T0/B0/{}",
    ),
    SecretPattern(
        "long flag",
        _NAME_GATES,
        rf"(?i)(?<![\w-])--?+(?!no-|with-|ask-)[\w-]{{0,40}}?(?P<name>{_SECRET_NAME}|(?<=-)(?:store|key)pass)"
        rf"(?P<sign>=| {{1,8}}+)(?!(?:flag|option|to|is|and|or|for|in|on|with|when|if)\s){_ARGUMENT}",
        "deploy --api-key {}",
    ),
    SecretPattern(
        "flag for a key",
        ("--key", "--auth"),
        rf"--(?:key|auth) {_ARGUMENT}",
        "deploy --key {}",
        is_random,
    ),
    SecretPattern(
        "user and password",
        _words("curl|http|wget"),
        r"""\s(?:-[a-zA-Z]{0,4}[uU] ?|-a |--(?:proxy-)?user[ =]|--auth[ =])["']?(?P<user>[^\s:"']{0,200}+):(?!//)"""
        r"""([^\s"'`]++)""",
        "curl -u shop:{} localhost",
        is_login,
    ),
    SecretPattern("curl cookie", ("curl",), _option("curl", r"""-b (?=["']?[\w.-]{1,80}+=)"""), "curl -b id={} a"),
    SecretPattern(
        "attached password",
        _words("mysql|mariadb|7z|rar "),
        _option(r"mysql\w{0,8}|mariadb|7za?|(?:un)?rar", "-p"),
        "mysql -u root -p{} shop",
    ),
    SecretPattern("sshpass", ("sshpass",), rf"\bsshpass +-p ?{_ARGUMENT}", "sshpass -p {} ssh -p 22 build"),
    SecretPattern(
        "-p for a password",
        _words("login|mongo|cqlsh|cypher-shell"),
        _option(
            r"(?<= )login(?= )|mongo(?:sh|dump|restore|export|import)?(?= +(?:-|mongodb))|cqlsh|cypher-shell", "-p +"
        ),
        "docker login -u shop -p {}",
    ),
    SecretPattern(
        "-P for a password",
        _words("sqlcmd|zip |mosquitto_|ipmitool"),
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
    SecretPattern("OpenSSL password", ("pass:",), rf"-pass(?:in|out)? pass:{_ARGUMENT}", "openssl rsa -passin pass:{}"),
    SecretPattern("htpasswd", ("htpasswd",), rf"htpasswd -\w?\w?b\w?\w? \S++ \S++ {_ARGUMENT}", "htpasswd -b f al {}"),
    SecretPattern(
        "piped secret",
        _words("-stdin|--with-token|sudo -s|secret |chpasswd"),
        rf"""\b(?:echo|printf)(?: -n| ["']?%s(?:\\n)?["']?)? {_ARGUMENT} ?\|(?=[^\n|;&]{{0,200}}?"""
        r"(?:(?:password|token)-stdin|--with-token|sudo -S|secret (?:set|put|create)|chpasswd))",
        "echo {} | docker login --password-stdin",
    ),
    SecretPattern(
        "secret on standard input",
        ("<<<",),
        rf"(?:-stdin|--with-token)[^\n<]{{0,80}}+<<< ?{_ARGUMENT}",
        "gh auth login --with-token <<< {}",
    ),
    SecretPattern(
        "setting",
        _words("config|set |setx |setenv "),
        rf"(?i)\b(?:set|setx|setenv|config)(?: --?[a-z]++)*+ [^\s=]{{0,120}}?(?<![ ])"
        rf"(?:(?<=[_.:-])|(?<=auth)){_SECRET_NAME}[\"']? (?!(?:to|in|is|as|and|on|for|from)\s){_ARGUMENT}",
        "npm config set //packages.example/:_authToken {}",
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
        rf"(?<!configmap )\b(?:generic [\w.-]{{1,80}}+) --from-literal[ =][\w.-]{{1,80}}+={_ARGUMENT}",
        "kubectl create secret generic db --from-literal=url={}",
    ),
    SecretPattern(
        "SQL password",
        ("password", "identified"),
        r"(?i)\b(?:password|identified(?: with \w++)? by) \\?'([^'\n\\]++)\\?'",
        "CREATE USER shop IDENTIFIED BY '{}'",
    ),
    SecretPattern(
        "stated password",
        _words(_PASSWORD),
        rf"(?i)\b(?:{_PASSWORD}){_OWNER} (?:is|was)(?: now| still| just)?:? {_SPOKEN}",
        "the password for staging is {}.",
        is_stated,
    ),
    SecretPattern(
        "stated secret",
        _words(f"{_PASSWORD}|{_FOREIGN_PASSWORD}|{_KEY}"),
        rf"(?i)(?:{_PASSWORD}|{_FOREIGN_PASSWORD}|{_KEY})s?(?: d?'?api| secreta| secrète)?{_OWNER}(?:\*\*)?"
        rf"(?:{_IS}|(?: is)? ?:{_BELOW}| ?[是为為は은는] ?){_SPOKEN}",
        "la contraseña de prueba es {}",
        has_variety,
    ),
    SecretPattern(
        "secret on the next line",
        _words(f"{_PASSWORD}|{_KEY}"),
        rf"(?i)\b(?:{_PASSWORD}|{_KEY})(?: is)?(?= ?\r?\n){_BELOW}([\w+/=-]++)(?=\r?\n|\Z)",
        "here is my key\n\n{}",
        is_random,
    ),
    SecretPattern(
        "changed secret",
        _words(f"{_PASSWORD}|{_FOREIGN_PASSWORD}|{_KEY}"),
        rf"(?i)(?:{_PASSWORD}|{_FOREIGN_PASSWORD}|{_KEY})(?: should| will| must| is set)?{_BECOMES}{_SPOKEN}",
        "I set the password to {}",
        has_variety,
    ),
    SecretPattern(
        "named secret",
        _words(f"{_PASSWORD}|{_FOREIGN_PASSWORD}|{_KEY}"),
        rf"(?i)(?:{_PASSWORD}|{_FOREIGN_PASSWORD}|(?:api|access|secret|licen[cs]e)[ _-]?key"
        rf"|(?<!design )(?:{_KEY})(?= .?[\w+/=-]{{12}})) {_SPOKEN}",
        "log in with password {}",
        has_variety,
    ),
    SecretPattern(
        "secret before its name",
        _words(" as the | as my | as a | as password| is the | is my "),
        rf"(?i)(?<!\S){_SPOKEN} (?:as|is) (?:the |my |an? )?(?:\w{{1,20}}+ )?(?:{_PASSWORD}|token|key|secret)\b",
        "use {} as the password",
        has_variety,
    ),
    SecretPattern(
        "stated login",
        _words("login|log in|sign in|cred"),
        rf"(?i)\b(?:log ?in|sign in|credentials|creds)(?: with| as| is| are|:) [\w.@+-]{{1,80}}+(?: / |[/:]){_SPOKEN}",
        "log in with admin / {}",
        has_variety,
    ),
    SecretPattern(
        "password stated in another script",
        _words(_OTHER_SCRIPT_PASSWORD),
        rf"(?i)(?:{_OTHER_SCRIPT_PASSWORD}) ?(?:是|为|為|は|은|는|：|:|ь:|ь —) ?{_SPOKEN}(?! ?[をでに中里])",
        "数据库密码是{}。",
    ),
    SecretPattern(
        "secret stated in another script",
        _words(f"{_OTHER_SCRIPT_PASSWORD}|{_OTHER_SCRIPT_KEY}"),
        rf"(?i)(?:{_OTHER_SCRIPT_PASSWORD}|{_OTHER_SCRIPT_KEY}){_OTHER_SCRIPT_IS}{_SPOKEN}",
        "пароль от базы: {}",
        has_variety,
    ),
)
