"""Sentences that state a secret, and sentences that only talk about one. All are model-written."""

import pytest

from curator.redaction.redact import REDACTED, redact

STATEMENTS = [
    "la password è {}",
    "la password del database di prova è {}",
    "la mia password e' {}",
    "het wachtwoord is {}",
    "het wachtwoord van de database is nu {}",
    "{} is het wachtwoord",
    "hasło to {}",
    "hasło do bazy danych: {}",
    "zaloguj się hasłem {}",
    "heslo je {}",
    "şifre: {}",
    "Şifrem {}",
    "veritabanı parolası {} olarak ayarlandı",
    "mật khẩu là {}",
    "mật khẩu của tôi là {}",
    "kata sandinya adalah {}",
    "lösenordet är {}",
    "passordet er {}",
    "salasana on {}",
    "a jelszavam {}",
    "parola este {}",
    "lozinka je {}",
    "ο κωδικός είναι {}",
    "كلمة المرور هي {}",
    "הסיסמה היא {}",
    "पासवर्ड {} है",
    "รหัสผ่านคือ {}",
    "мій пароль {}",
    "wachtwoord={}",
    "the password you need here is {}",
    "the admin password (for staging) is {}",
    "the password has been changed to {}",
    "password -> {}",
    "the password's {}",
    "ŞİFRE: {}",
    "use admin/{} to log in",
    "user admin, pw {}",
    "the secret key {} works",
    "my API key is {}",
    "de API-sleutel is {}",
]

ORDINARY = [
    "The password is case-sensitive.",
    "The password is write-only.",
    "The password is mandatory.",
    "The password is alphanumeric.",
    "The password is base64-encoded.",
    "The password is bcrypt.",
    "The password is `DB_PASSWORD`.",
    "The password is **never** logged.",
    "For the password: write-only.",
    "Hash every password with argon2id, never with SHA-256.",
    "Use pbkdf2_sha256 as the password hasher.",
    "Require a password of 12-character length.",
    "Keep the password form in LoginForm2.",
    "The password reset broke in 3f78685.",
    "Send the password reset to user42@shop.example",
    "Set PASSWORD_HASHER=argon2id.",
    "PASSWORD_HASHER=bcrypt PASSWORD_ITERATIONS=600000",
    "SECRET_BACKEND=vault TOKEN_STORE=redis TOKEN_ISSUER=shop-api-2",
    'password_encryption = "scram-sha-256"',
    "PASSWORD_PROMPT=never REQUIRE_PASSWORD=always",
    "<passwordEncoder>bcrypt</passwordEncoder>",
    "tool --password-hasher argon2id --token-format jwt",
    "Set SHOP_API_KEY environment variable first.",
    "Use design tokens: color-primary-500 and spacing-4.",
    "Use the spacing token: space-200.",
    "Change the token to gray100.",
    "Keep the cache key: user-profile-v2.",
    "The cache key is 3f786850e387550fdab836ed7e6dc881de23001b",
    "Never change the partition key to tenant42.",
    "The translation key is checkout.step2.title",
    "Use order2024 as the key.",
    "Bind the key to Ctrl+Shift+P.",
    "STORAGE_KEY = 'cart-items-2'",
    "The secret is shop-tls-2024 in that namespace.",
    "Sign with the private key (Ed25519) and keep the access token (15min) in memory.",
    "function sign(privateKey: Uint8Array, key: Uint8Array)",
    "nonceKey = `nonce:${parsed.nonce}`",
    "1000 tokens = ~100s",
    "fileKey = randomBytes(32)",
    "password: SecretStr",
    "web3AuthNetwork: WEB3AUTH_NETWORK.DEVNET",
    "Resume session: 0b1c2d3e-1111-4222-8333-444455556666",
    "Test the password on iOS17.",
    "Keep the password in Vault2.",
    "Fix password SHOP-1234 today.",
    "The colour token is #0055ff",
    "Count tokens: cl100k_base.",
    "token: gray-100",
    "TOKEN_LIFETIME=PT15M",
    "The API key is AWS_S3_KEY_2.",
    "密码是bcrypt加密的",
    "キャッシュキーはuser-profile-v2です",
    "la password è obbligatoria",
    "het wachtwoord is verplicht",
    "hasło to nie login",
    "şifreleme: AES-256",
    "mật khẩu là bắt buộc",
]


@pytest.mark.parametrize("statement", STATEMENTS)
@pytest.mark.parametrize("secret", ["MadeUp" + "Zq81x", "Madeup" + "2041", "m4de" + "Up#7q"])
def test_a_stated_secret_goes_and_the_sentence_stays(statement, secret):
    assert redact(statement.format(secret)) == statement.format(REDACTED)


@pytest.mark.parametrize(
    ("place", "secret"),
    [
        ("het wachtwoord is {}", "madeup2"),
        ("my API key is {}", "madeup123"),
        ("the password is {}.", "made-up-of-five-words"),
        ("password: {}", "made-up"),
        ("DB_PASSWORD_PROD={}", "madeup"),
        ("DB_PASSWORD_SHOP={}", "madeup2"),
    ],
)
def test_a_readable_value_goes_where_the_place_is_telling(place, secret):
    assert redact(place.format(secret)) == place.format(REDACTED)


@pytest.mark.parametrize("text", ORDINARY)
def test_talk_about_secrets_stays(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("{}! is the root password", "Qu1etFjord"),
        ("ssh in with user ubuntu and pass {}", "Ubun7uBox"),
        ("creds for staging are qa@example.com:{}", "Maple#2931"),
        ("password for the staging admin account (ask ops if it expired): {}", "Harb0ur!Light"),
        ("my TOTP seed is {}", "MADEUP23" * 4),
        ("recovery phrase: {}", " ".join(["made", "upon", "words"] * 4)),
        ("the PIN for the signing card is {}.", "739184"),
    ],
)
def test_other_ways_to_give_a_secret(text, secret):
    assert redact(text.format(secret)) == text.format("[REDACTED]")


@pytest.mark.parametrize(
    "text", ["Use key: npm-${{ hashFiles('lock.json') }} here.", "Let the user then pass arg1 on."]
)
def test_a_template_and_a_verb_are_no_secrets(text):
    assert redact(text) == text
