"""What people call a password or a key."""

PASSWORD = "password|passphrase|passcode|passwd"
FOREIGN_PASSWORD = "contraseña|senha|mot de passe|passwort|kennwort"
KEY = "token|secret|key|credential|clave|chave|segredo|clé|jeton|schlüssel"
# In these languages a run of Latin letters stands out from the sentence.
OTHER_SCRIPT_PASSWORD = "密码|密碼|口令|パスワード|暗証番号|비밀번호|비번|암호|패스워드|парол"
OTHER_SCRIPT_KEY = "密钥|密鑰|秘钥|令牌|トークン|キー|シークレット|토큰|키|시크릿|токен|ключ|секрет"
