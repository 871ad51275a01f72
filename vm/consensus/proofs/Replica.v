(** What a replica and a proposer compute. Mirrors ../replica.ts. *)
From Coq Require Import Arith Bool List.
From Tardygrada Require Import Quorum.

Inductive reply := Vote | Taken | Ignored.

(** [held] is the digest that the replica has on disk for the slot. *)
Definition replica_step (held : option nat) (digest : nat) (authentic : bool) : option nat * reply :=
  if authentic then
    match held with
    | None => (Some digest, Vote)
    | Some earlier => (held, if earlier =? digest then Vote else Taken)
    end
  else (held, Ignored).

Definition tally_step (n : nat) (voters : list nat) (replica : nat) : list nat :=
  if (replica <? n) && negb (member replica voters) then replica :: voters else voters.

Definition reaches (needed : nat) (voters : list nat) : bool := needed <=? length voters.

Lemma In_tally_step n voters r x : In x (tally_step n voters r) <-> In x voters \/ (x = r /\ r < n).
Proof.
  unfold tally_step. destruct (Nat.ltb_spec r n) as [Hr|Hr]; simpl.
  - destruct (member r voters) eqn:E; simpl; [apply member_In in E|]; intuition congruence.
  - apply Nat.le_ngt in Hr. tauto.
Qed.

Lemma NoDup_tally_step n voters r : NoDup voters -> NoDup (tally_step n voters r).
Proof.
  intros H. unfold tally_step. destruct (r <? n), (member r voters) eqn:E; simpl; auto.
  constructor; auto. rewrite <- member_In. congruence.
Qed.
