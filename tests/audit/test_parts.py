import json


def test_the_audit_lets_parts_of_a_project_repeat_or_differ(lab):
    rules = "- Never change the public interface.\n- Use {} for indentation.\n"
    lab.write("AGENTS.md", f"# Shop\n\n## Billing\n\n{rules.format('tabs')}\n## Search\n\n{rules.format('spaces')}")
    assert lab.json("audit") == []


def test_the_audit_offers_no_namesake_with_another_job(lab):
    for name in ("src/app.ts", "src/app.css"):
        lab.write(name, name)
    lab.write("package.json", json.dumps({"scripts": {"deploy:prod": "ship"}}))
    lab.write("AGENTS.md", "# Shop\n\n- The entry point is `src/app.ts`.\n- Run `npm run deploy` to ship staging.\n")
    lab.commit()
    lab.git("rm", "-q", "src/app.ts")
    lab.commit()
    findings = lab.json("audit")
    assert len(findings) == 2 and not any(name in str(findings) for name in ("app.css", "deploy:prod"))
