"""Run cpcompare from a checkout: python compare.py --problem queens --n 10"""

from cpcompare.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
