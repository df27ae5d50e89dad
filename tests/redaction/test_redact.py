import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.redaction import redact as redacting
from curator.redaction.redact import REDACTED, redact, redact_bounded
from curator.redaction.secret_patterns import PATTERNS

LONG = "madeUp7Hq2Wd9Xc4" * 2 + "Zq81"
SHORT = "made-up-Zq81x"

PLACES = [
    "Here is my API key:\n\n{}",
    "Here is the API key:\n```\n{}\n```",
    "**Password:** {}",
    "**Password**: {}",
    "DBPASS={}",
    "DB_PASSWORD={} make test",
    "export GITHUB_TOKEN='{}'",
    'SECRET_KEY_BASE="{}" rails s',
    "PGPASSWORD={} psql",
    "MYSQL_PWD={}",
    "docker run -e DB_PASS={} app",
    '$env:API_KEY = "{}"',
    '{{"api_key": "{}", "page": 2}}',
    '{{\\"clientSecret\\":\\"{}\\"}}',
    "{{'password': '{}'}}",
    "db:\n  password: {}\n  port: 5432",
    'token = "{}"',
    'const apiKey: string = "{}";',
    "connect(user='shop', password='{}')",
    "os.environ['API_TOKEN'] = '{}'",
    ":password => '{}'",
    "curl 'localhost/a?access_token={}&page=2'",
    "Server=db;User Id=shop;Password={};Encrypt=true",
    "//packages.example/:_authToken={}",
    "java -Dspring.datasource.password={} -jar app.jar",
    "curl -H 'X-Api-Key: {}' localhost",
    'curl -H "Authorization: Bearer {}" localhost',
    "Set-Cookie: sid={}; Path=/",
    "redis://:{}@cache.example:6379",
    "git clone https://shop:{}@git.example/shop",
    "tool --token {} --verbose",
    "tool --db-password={}",
    "keytool -list -storepass {}",
    "mysqldump -u root -p{} shop",
    "mysql -p'{}'",
    "curl -su admin:{} localhost",
    "sshpass -p '{}' ssh build",
    "docker login -u shop -p {} images.example",
    "redis-cli -h cache -a {} ping",
    'echo "{}" | docker login -u shop --password-stdin',
    "printf '%s' {} | gh auth login --with-token",
    "aws configure set aws_secret_access_key {}",
    "gh secret set DEPLOY --body '{}'",
    "ALTER USER shop WITH PASSWORD '{}';",
    "machine git.example login shop password {}",
    "TOKEN=${{TOKEN:-{}}}",
    "The password is {}.",
    "my API key is `{}`, use it",
    "the token for the staging server is {}",
    "I changed the password to {} yesterday",
    "here's the token: {}",
    "数据库密码是{}，不要提交",
    "API 密钥：{}",
    "パスワードは{}です",
    "APIキーは「{}」です",
    "비밀번호는 {} 입니다",
    "La contraseña es {}",
    "a senha do banco é {}",
    "le mot de passe est {}",
    "la clé API est : {}",
    "Das Passwort lautet {}",
    "Пароль от базы {}",
    "мой токен — {}",
]

ORDINARY = [
    'Always pass `credentials: "include"` to fetch',
    "npm run secret:scan",
    "Use the design token `color-gray-500` for borders",
    "BYPASS=cache make test",
    "NODE_ENV=test npm test",
    "mkdir -p x",
    "docker run -p 80:80 -u 1000:1000 httpd",
    "docker run --name mysql -p 3306:3306 mysql",
    "mysql -u root -p shop",
    "ssh -p 2222 build",
    "max_tokens=100",
    "MAX_TOKENS=4096 TOKEN_LIMIT=20000",
    "TOKEN=$TOKEN",
    'API_KEY="${API_KEY}" ./run',
    "GH_TOKEN=$(gh auth token) make",
    "token: ${{ secrets.GITHUB_TOKEN }}",
    "curl -H 'Authorization: Bearer $TOKEN' localhost",
    "tool --token <your-token>",
    "tool --token-file secrets/token.txt --password-stdin",
    "pass the --token flag to it",
    "git show 3f786850e387550fdab836ed7e6dc881de23001b",
    "a\n" + "3f786850e387550f" * 4 + "\n",
    "git push -u origin main:main",
    "git clone ssh://git@git.example:22/shop",
    "http://localhost:3000/@shop/cart",
    "the token is expired",
    "The password is required.",
    "the password is stored in the vault",
    "never log the password",
    "the password hash is argon2id",
    "the key is utf-8",
    "rename the token to `authToken`",
    "Never commit API keys or secrets: use the vault.",
    "SyntaxError: Unexpected token: identifier",
    "password: string;",
    "token = request.headers.get('x')",
    "login(password=password, token=self.token)",
    "api_key=os.environ['API_KEY']",
    "tokenizer=gpt2-large",
    "sort_key=name key=value",
    "PASSWORD_FILE=/run/secrets/db",
    "PWD=/srv/shop2",
    "src/token.py:12: error",
    "--- PASS: TestCart2 (0.00s)",
    'grep "TOKEN=" .env',
    "npm_config_cache=.cache",
    "task-runner-with-a-very-long-name-2",
    "不要把密码写进日志",
    "パスワードをログに出さないで",
    "la contraseña es incorrecta",
    "Das Passwort ist falsch",
    "никогда не логируй пароль",
]


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.name)
def test_each_pattern_finds_its_sample_unaided(pattern, monkeypatch):
    monkeypatch.setattr(redacting, "PATTERNS", [pattern])
    for cached in (redacting._patterns_by_gate, redacting._gates_by_rarest_character):
        monkeypatch.setattr(redacting, cached.__name__, cached.__wrapped__)
    result = redact(pattern.sample.replace("{}", LONG))
    assert REDACTED in result
    assert "madeUp" not in result


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("secret", [SHORT, LONG])
def test_the_secret_goes_and_its_name_stays(place, secret):
    result = redact(place.format(secret))
    assert "made" not in result
    assert "Zq81" not in result
    assert result.startswith(place.format("\0").partition("\0")[0].removesuffix("${TOKEN:-"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("DB_PASSWORD=swordfish make test", "DB_PASSWORD=[REDACTED] make test"),
        ("DB_PASSWORD='$uperMadeUp77x'", "DB_PASSWORD='[REDACTED]'"),
        ("password: swordfish\nport: 1", "password: [REDACTED]\nport: 1"),
        ('password = "made up words"', 'password = "[REDACTED]"'),
        ("the password is swordfish.", "the password is [REDACTED]."),
        ("a?token=made1up&page=2", "a?token=[REDACTED]&page=2"),
        ("PASSWORD=made&up;1)x next", "PASSWORD=[REDACTED] next"),
        ("amqp://shop:made/up@1@queue.example/a", "amqp://shop:[REDACTED]@queue.example/a"),
    ],
)
def test_plain_and_awkward_passwords(text, expected):
    assert redact(text) == expected


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_text_stays(text):
    assert redact(text) == text


# The ends are fixed, so that a test can tell a secret's remains from the text around it.
SECRETS = st.text(string.ascii_letters + string.digits, min_size=7, max_size=37).map("Zq8{}7Xk".format)
PLANTED = st.builds(str.format, st.sampled_from(PLACES), SECRETS)
WORDS = [*" ".join(PLACES).replace("{}", SHORT).split(), *"\"'\\=:;&\n ", REDACTED]


@settings(max_examples=200)
@given(
    st.lists(PLANTED | st.sampled_from(ORDINARY), min_size=2, max_size=6), st.sampled_from(["\n", " ", " && ", "\r\n"])
)
def test_redaction_is_idempotent_and_leaves_no_planted_secret(pieces, joiner):
    result = redact(joiner.join(pieces))
    assert "Zq8" not in result and "7Xk" not in result
    assert redact(result) == result


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS), min_size=2, max_size=10), st.sampled_from(["", " "]))
def test_redaction_is_idempotent_on_jumbled_text(words, joiner):
    once = redact(joiner.join(words))
    assert redact(once) == once


@pytest.mark.parametrize("keep_end", [False, True])
def test_no_cut_leaves_part_of_a_secret_or_of_a_marker(keep_end):
    text = f"some words postgres://shop:{LONG}@db.example and then TOKEN={LONG} at last"
    for limit in range(len(text) + 5):
        result = redact_bounded(text, limit, keep_end)
        assert len(result) <= limit
        assert not any(LONG[n : n + 3] in result for n in range(len(LONG) - 2))
        assert result.count("[") == result.count("]") == result.count(REDACTED)


def test_long_output_keeps_its_head_and_its_verdict():
    result = redact_bounded("first\n" + "line\n" * 1_000_000 + "error: last", 200, keep_end=True)
    assert result.startswith("first\n")
    assert result.endswith("error: last")
    assert len(result) == 200


def test_a_secret_longer_than_the_margin_leaves_nothing_in_the_tail():
    assert "Zq81" not in redact_bounded(f"TOKEN={LONG * 1000} done", 300, keep_end=True)
    key = "-----BEGIN " + "PRIVATE KEY-----\n" + f"{LONG * 2}\n" * 200 + "Zq81==\n-----END PRIVATE KEY-----\n"
    assert "Zq81" not in redact_bounded(key, 300, keep_end=True)


def test_markers_longer_than_their_secrets_stay_within_the_limit():
    assert len(redact_bounded("TOKEN=a1 " * 10, 90)) <= 90
