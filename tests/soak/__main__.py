from tests.soak.command import app

if __name__ == "__main__":
    app(prog_name="python -m tests.soak")
