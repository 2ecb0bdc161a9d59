def pytest_addoption(parser):
    parser.addoption(
        "--hands", type=int, default=1000, help="hands in each random test of the rules"
    )
    parser.addoption("--kills", type=int, default=3, help="times that the server is killed in play")
    parser.addoption("--screenshots", help="a folder for the browser tests' screenshots")
