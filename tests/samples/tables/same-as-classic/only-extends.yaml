extends: classic
