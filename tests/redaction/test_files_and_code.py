"""Secrets that only their position gives away, and the text that looks like them. All are model-written."""

import pytest

from curator.redaction.redact import REDACTED, redact

PLACES = [
    "sqlplus shop/{}@orcl",
    "sqlplus -S shop/{} @report.sql",
    "expdp shop/{}@//db.example:1521/shop",
    "jdbc:oracle:thin:shop/{}@db.example:1521:shop",
    "SQL> connect sys/{} as sysdba",
    "db2 connect to shop user app using {}",
    "shop:{}@db.example:5432/shop",
    "shop:{}@unix(/run/db.sock)/shop",
    "smbclient //files/docs -U shop%{}",
    "lftp -u shop,{} files.example",
    "rabbitmqctl add_user shop {}",
    "net use Z: /user:shop {}",
    "ConvertTo-SecureString '{}' -AsPlainText -Force",
    "db.example:5432:shop:app:{}",
    "*:*:*:app:{}\n",
    "db.example:26257:shop:app:{}",
    "machine git.example\n  login shop\n  password   {}",
    "[client]\nuser = shop\npassword = {}",
    "requirepass {}",
    "ENV DB_PASSWORD {}",
    "password: |\n  {}",
    "db:\n  password: >-\n    {}\n  port: 5432",
    "password:\n  {}",
    "<key>Password</key>\n<string>{}</string>",
    'const password: &str = "{}";',
    'var password string = "{}"',
    '{{"senha": "{}"}}',
    'requests.get(url, auth=("admin", "{}"))',
    "HTTPBasicAuth(user, '{}')",
    "auth: ['admin', '{}']",
    "smtp.login('shop@mail.example', '{}')",
    'new NetworkCredential("shop", "{}", "CORP")',
    'DriverManager.getConnection(url(), "shop", "{}")',
    "mysqli_connect('db1', 'shop', '{}', 'orders2')",
    "btoa('admin:{}')",
    'source.setPassword("{}");',
    "page.getByLabel('Password').fill('{}')",
    'if password == "{}":',
    'createUser("shop", "{}")',
    "UID=shop;PWD={{{}}};",
    'psk="{}"',
    "| password | {} |",
    "| Admin password (staging): | {} |",
    "| user | pass |\n| shop | {} |",
    "| **DB_PASSWORD** | `{}` | staging |",
    "| user | password |\n|---|---|\n| shop1 | {} |\n| shop2 | {} |",
    " user | password\n------+---------\n shop | {}",
    "user,password,role\nshop1,{},admin\nshop2,{},guest",
    "user;wachtwoord\r\nshop;{}\r\n",
    "user\tpassword\nshop\t{}",
    '"name","api_key"\n"shop","{}"',
]

ORDINARY = [
    "sqlplus / as sysdba",
    "sqlplus $DB_USER/$DB_PASSWORD@orcl",
    "sqlplus user/password@orcl",
    "uses: actions/checkout@v4",
    "go get example/OAuth2Proxy@v7.1.0",
    "FROM python:3.12-slim@sha256:" + "0f" * 32,
    "src/cart.py:1204:note:see:above",
    "2001:4860:abcd:ef01:2345:6789:abcd:ef01",
    "password: |\n  ${{ secrets.DB_PASSWORD }}",
    "kind: ConfigMap\ndata:\n  mode: fast\n---\nkind: Secret",
    'requests.get(url, auth=("user", "password"))',
    "requests.get(url, auth=(user, password))",
    "connect('db1', 'shop', 'orders_2024')",
    "socket.connect('db1', 'Http2Session')",
    "| test | pass |\n| cart | 12 |",
    "Password={password};",
    "getSecret('shop-db-2')",
    "| password | varchar(255) | required |",
    "| password | argon2id |",
    "| token | value |\n|---|---|\n| color-primary-500 | #0055ff |",
    "| user | password |\n|---|---|\n\n| step2a | Build2x |",
    "Ask for the password, step2 comes later.",
]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("secret", ["MadeUp" + "Zq81x", "Madeup" + "2041", "madeUp7Hq2Wd9Xc4" * 2])
def test_only_the_secret_goes(place, secret):
    assert redact(place.format(secret, secret)) == place.format(REDACTED, REDACTED)


@pytest.mark.parametrize(
    "place",
    [
        "sqlplus shop/{}@orcl",
        "db.example:5432:shop:app:{}",
        "machine git.example login shop password {}",
        "password: |\n  {}",
        "auth=('shop', '{}')",
    ],
)
def test_a_plain_word_goes_where_only_a_password_can_stand(place):
    assert redact(place.format("madeup")) == place.format(REDACTED)


def test_the_data_of_a_kubernetes_secret_goes_whatever_its_names():
    manifest = "data:\n  {}\nkind: " + "Secret\n"
    assert redact(manifest.format("url: bWFkZQ==\n  user: dXA=")) == manifest.format(REDACTED)


@pytest.mark.parametrize("text", ORDINARY)
def test_text_of_the_same_form_stays(text):
    assert redact(text) == text
