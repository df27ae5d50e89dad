"""What people call a password or a key, and how they say what it is. Stems stand for words that inflect."""

PASSWORD = "password|passphrase|passcode|passwd"
FOREIGN_PASSWORD = (
    "contraseña|contrasena|contrasenya|contrasinal|senha|palavra-passe|mot de passe|parola|parolă"  # Romance
    "|passwort|kennwort|wachtwoord|wagwoord|lösenord|passord|adgangskode|kodeord|lykilorð"  # Germanic
    "|hasło|hasła|hasłem|haslo|heslo|hesla|geslo|lozink|slaptažod|parole"  # Slavic and Baltic
    "|salasana|parool|jelsz|pasahitz|şifre|şi\u0307fre|sifre|fjalëkalim|nenosiri"
    "|mật khẩu|mat khau|kata sandi|kata laluan"
)
KEY = "token|secret|key|credential"
FOREIGN_KEY = (
    "clave|chave|chiave|segredo|clé|jeton|schlüssel|sleutel|nyckel|nøkkel|nøgle|klucz|klíč|kulcs|anahtar|khóa|kunci"
)

# In these languages a run of Latin letters stands out from the sentence.
OTHER_SCRIPT_PASSWORD = (
    "密码|密碼|口令|パスワード|暗証番号|비밀번호|비번|암호|패스워드|парол|лозинк|κωδικ|συνθηματικ"
    "|كلمة المرور|كلمة السر|رمز عبور|گذرواژه|پسورد|پاس ورڈ|סיסמ|पासवर्ड|পাসওয়ার্ড|கடவுச்சொல்|รหัสผ่าน|პაროლ|գաղտնաբառ"
)
OTHER_SCRIPT_KEY = (
    "密钥|密鑰|秘钥|令牌|トークン|キー|シークレット|토큰|키|시크릿|токен|ключ|секрет|κλειδί|مفتاح|מפתח|टोकन"
)

IS = "is|was|es|é|è|e|és|est|este|ist|lautet|är|er|je|jest|to|yra|ir|là|la|adalah|ialah|ni"
NOW = "now|still|just|ahora|agora|ora|maintenant|jetzt|nu|teraz"
FOR = "for|of|to|on|de|del|della|di|do|da|du|dla|para|per|pour|für|von|zum?|van|voor|för|til|till|pro|của|cho|untuk"
BECOMES = "to|as|of|be|a|por|para|par|auf|naar|na|till?|thành|menjadi|-|—"
AS = "as|is|als|como|come|comme|jako|som|es|est|ist|è|là"
