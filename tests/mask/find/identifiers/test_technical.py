"""Source code and English manuals stay whole, and what is someone's own in them still goes."""

import random
import string

import pytest

from support.marks import marked

CODE = "def main():\n    count = load(path)\n    total = count + 1\n    return run(total)\n"
LONG = "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=3000))


@pytest.mark.parametrize(
    "text",
    [
        "Answer briefly.",
        "Explain simply.",
        "#!/usr/bin/env bash\nset -e\n",
        'cd /tmp\ncurl -L -O "https://dl.google.com/linux/direct/stable.deb"',
        f"{CODE}tuple_T3OOO CPy_CatchError(void);\n{CODE}",
        "See the licenses, and ISO/IEC 9945-1:1996.",
        "| Раздел | tg ник |\n|---|---|\n| программы | нет, только Figma |",
        '{"title": "Sign in", "password": "Enter your password"}',
        "See https://docs.python.org/3/library/re.html#re.Pattern and <https://www.gnu.org/licenses/>.",
        "Fixed in https://github.com/python/cpython/commit/49932fec62c616ec88da52642339d83ae719e924",
        "Run `curl https://api.example.com/v1/items?page=2` against 127.0.0.1:8080 or 0.0.0.0.",
        "Откройте http://localhost:8000/docs",
        '{"name": "shop", "homepage": "https://example.com/", "type": "module"}',
        f"{CODE}# читаем список\nurl = 'https://www.kernel.org/doc/'\n{CODE}",
        "The layers are in `self.net`, which java.net.URL does not know.",
        "Добавь поле:\n\n@dataclass\nclass Point:",
        "Tag it with @deprecated, and wrap the rule in @media print.",
        "Install it with npx vite@latest, or use actions/checkout@v4.",
        "Pass `--session=<name>` or --use-mock-keychain.",
        "It is a one-time password from a two-factor device, not one in /etc/shadow.",
        "With the key, call rc4_decrypt(key, data) or use ecdsa-sha2-nistp256.",
        "Edit Makefile.am and config.h.in, then set key = parts.slice(-1)[0]",
        "See https://learn.microsoft.com/en-us/cpp/cpp/declspec?view=msvc-160 or `http://localhost:${port}`",
        "On this host, run pip install torch==2.1.0.1 under OS version: Linux 5.15.0.91",
        "let key = Aes256Gcm::generate_key(OsRng);",
        '<input placeholder="Password"><svg><path d="M1"/>',
        f"{CODE}db = connect(user=user, password=password2)\n{CODE}",
    ],
)
def test_what_only_looks_personal_stays(text):
    assert marked(text) == text


@pytest.mark.parametrize(
    "case",
    [
        "See ⟦URL https://github.com/kotik87/notes⟧ and ⟦URL https://stackoverflow.com/users/4471/kotik⟧",
        "See ⟦URL https://pypi.org/user/kotik⟧ and ⟦URL https://www.npmjs.com/~kotik⟧",
        "See ⟦URL https://wiki.python.org/moin/Inna_Zotova⟧ and ⟦URL https://docs.google.com/d/plan⟧",
        "See ⟦URL https://python.org.kedron.ru/⟧ and ⟦URL https://mypython.org/⟧",
        "See ⟦URL https://kedron.example.com/⟧ and ⟦URL https://example.com/kotik⟧",
        "See ⟦URL https://example.com/orders/4471203⟧ and ⟦URL http://localhost/files/zotova.pdf⟧",
        "See ⟦URL http://localhost:8888/?token=abc⟧ and ⟦URL https://httpbin.org/x/9f8e7d6c5b4a⟧",
        "See ⟦URL http://localhost/900-555-0142⟧ and ⟦URL https://kotik:abc@kernel.org/doc⟧",
        "Наш сайт: ⟦URL https://example.com/⟧, справка на ⟦URL docs.python.org⟧",
        "Ask ⟦TG @kotik⟧. Telegram: ⟦TG @media⟧",
        "The password is ⟦SECRET blue-horse⟧, and the API key is ⟦SECRET my-secret-key-123⟧.",
        "The password is ⟦SECRET -qwerty⟧, and the old password was ⟦SECRET Pa(ss⟧",
        "<db><port>1</port><password>⟦SECRET correct horse battery⟧</password></db>",
        "playwright-cli tracing-start\nplaywright-cli goto ⟦URL https://slow-site.com⟧\nplaywright-cli stop",
        "The password for two-factor use: ⟦SECRET Qw1x9⟧",
        "Send the token in a header ⟦SECRET 9f8e7d6c-5b4a-3210⟧",
        f"{CODE}DB_PASSWORD=⟦SECRET Qw1x9zzz⟧\n{CODE}",
        '{"api_key": "⟦SECRET 9f8e7d6c5b4a3210⟧", "db_password": "⟦SECRET letmein⟧", "pad_token": "<pad>"}',
    ],
)
def test_what_is_someones_own_goes(case):
    assert marked(case) == case


@pytest.mark.parametrize("length", [150, 3000])
@pytest.mark.parametrize(
    "form",
    [
        "пароль: ⟦SECRET …⟧, вход с утра",
        "Authorization: Bearer ⟦SECRET …⟧",
        "Вот он: ⟦SECRET sk-…⟧.",
        "Ссылка ⟦URL https://kedron.ru/reset?t=…⟧.",
        "<password>⟦SECRET …⟧</password>",
        '<?xml version="1.0"?>\n<db><port>1</port><password>⟦SECRET …⟧</password></db>',
        '<db port="1"><wsse:Token type="a">\n  ⟦SECRET …⟧\n</wsse:Token></db>',
        '<db port="1" apiKey="⟦SECRET …⟧"/>',
        '{"port": 1, "client_secret": "⟦SECRET …⟧", "scope": "all"}',
        '{"port": 1, "accessToken": "⟦SECRET …⟧"}',
    ],
)
def test_a_long_secret_goes_whole(form, length):
    case = form.replace("…", LONG[:length])
    assert marked(case) == case
